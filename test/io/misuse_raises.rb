require_relative "fixtures/scratch"

show_error { File.open("absent") }
show_error { File.open("file", "rw") }
show_error { File.open("a\0b") }
show_error { File.open(nil) }
show_error { File.open("file", "w", &:read) }
show_error { File.open("file", "wx") }
show_error { File.open("file") { it.write("x") } }
show_error { File.open("file", &:itself).gets }
show_error { File.read(".") }
show_error { File.rename("absent", "other") }
show_error { IO.allocate.read }
show_error { IO.new(9999) }
p File.open("file", &:itself)
