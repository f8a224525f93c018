["", "/", "//", "a", "a/", "/a", "//a//b//", "a/b.c.d", ".rc", "a/..x.y", "a.", "a.b/c"].each do |path|
  p [path, File.dirname(path), File.basename(path), File.extname(path), File.basename(path, ".*")]
end
p File.basename("a/b.rb", ".rb"), File.basename(".rb", ".rb"), File.dirname("/a/b/c", 2), File.split("a/b")
p File.join, File.join("a/", "/b", ["c", ["d/"]], "e"), File.join("", "a", "")
p File.expand_path("../x/./y//", "/a/b"), File.expand_path("/../.."), File.absolute_path("~", "/a")
ENV["HOME"] = "/home/someone"
p File.expand_path("~/a"), File.expand_path("b", "~"), Dir.home
p File.expand_path("x") == File.join(Dir.pwd, "x")
