def Warning.warn(message) = puts(message[/to define.*/])
$VERBOSE = true

Book = :outer
module Shelf
  autoload :Book, File.join(__dir__, "fixtures/defines_nothing.rb")
  p Book, Book
end
