require "tmpdir"

paths = ["", ".", "..", "/", "a", "a/", "/a/b", "a/..", "../a", "./a/./b/.", "a//b/../c.rb", "/.."].map { Pathname(it) }
paths.each do |path|
  p [path.cleanpath, path.cleanpath(true), path.parent, *path.ascend].map(&:to_s)
  p(paths.map { |other| (path + other).to_s })
end
p Pathname("/a/b/c").relative_path_from("/a/d"), Pathname("x.tar.gz").sub_ext(".xz"), Pathname("a").join("b", "/c", "d")
p(Pathname("abc").sub(/a(.)/) { $1 * 2 })

Dir.mktmpdir do |folder|
  root = Pathname(folder)
  (root / "one/two").mkpath.join("note").write("text")
  p root.glob("**/*").map { it.relative_path_from(root).to_s }, (root / "one/two/note").read
  p (root / "one").children(false), root.empty?
end
