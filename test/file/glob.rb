require_relative "../io/fixtures/scratch"

%w[a a/b .hidden c].each { Dir.mkdir(it) }
%w[x.rb a.rb a/y.rb a/b/z.rb a/b/z.txt .hidden/h.rb .dot c/[1].rb].each { File.write(it, "") }
File.symlink("a", "link")
["*", ".*", "**/*.rb", "**/", "*/", "*/*.rb", "{x,a/{y,b/z}}.rb", "a/**/z.*", "[a-c]", "c/\\[1\\].rb", "./a//?.rb", "no", ""]
  .each { |pattern| p [pattern, Dir.glob(pattern)] }
p Dir.glob("**/*", File::FNM_DOTMATCH, base: ".hidden"), Dir["*.rb", "c"], Dir.glob("#{Dir.pwd}/x.*").size
