module Shelf
  autoload :Book, "book"
  autoload :Absent, "absent"
  autoload :Broken, "broken"
end

def self.require(path)
  puts "requiring #{path}"
  raise LoadError, path if path == "broken"

  eval("module Shelf; p defined?(Book); class Book; end; end") if path == "book"
  true
end

p Shelf.autoload?(:Book), defined?(Shelf::Book)
p Shelf::Book, Shelf::Book, Shelf.autoload?(:Book)
2.times do
  Shelf::Broken
rescue LoadError => e
  p e.message
end
begin
  Shelf::Absent
rescue NameError => e
  p e.message, Shelf.constants.sort
end
