require_relative "../io/fixtures/scratch"

Dir.mkdir("folder")
p Dir.empty?("folder"), Dir.exist?("folder")
p(Dir.chdir("folder") { [File.write("b", ""), File.write("a", ""), File.basename(Dir.pwd)] })
p Dir.children("folder").sort, Dir.entries("folder").sort, Dir.each_child("folder").count
Dir.open("folder") { |dir| p dir, dir.sort, dir.read }
show_error { Dir.rmdir("folder") }
show_error { Dir.mkdir("folder") }
show_error { Dir.children("absent") }
show_error { Dir.chdir("absent") }
