blank = Class.allocate
[-> { blank.superclass }, -> { blank.new }, -> { Class.new(blank) }].each do |use|
  use.call
rescue TypeError
  puts "refused"
end
p blank.name, blank.constants
