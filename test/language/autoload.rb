base = File.join(ENV.fetch("TMPDIR", "/tmp"), "rutile-autoload-#{Process.pid}")
sources = {
  Book: "p defined?(Shelf::Book); module Shelf; class Book; end; end",
  Absent: "puts 'defines nothing'",
  Broken: "raise 'broken'"
}

module Shelf; end

sources.each do |name, source|
  File.write("#{base}-#{name}.rb", source)
  Shelf.autoload(name, "#{base}-#{name}")
end

p Shelf.autoload?(:Book) == "#{base}-Book", defined?(Shelf::Book)
p Shelf::Book, Shelf::Book, Shelf.autoload?(:Book)
%i[Broken Broken Absent Absent].each do |name|
  Shelf.const_get(name)
rescue RuntimeError, NameError => e
  p e.message
end
p Shelf.constants.sort
sources.each_key { File.delete("#{base}-#{it}.rb") }
