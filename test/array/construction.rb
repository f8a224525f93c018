# Every form of Array.new, and the operators that make an array from others.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p Array.new, Array.new(2), Array.new(2, :a), Array.new(3) { |i| i * i }, Array.new([1, 2]), Array[1, 2]
p Array.new(100, "x").uniq(&:object_id).size
p [1, 2] + [3], [1, 2] * 3, [1, 2] * 0, [1, 2] * "-", Array.try_convert(3)
Stack = Class.new(Array)
p [Stack[1].class, Stack[1].dup.class, Stack[1, 2][0, 1].class, (Stack[1] * 2).class, Stack[1].to_a.class]
attempt { Array.new(-1) }
attempt { Array.new("3") }
attempt { Array.new(2**62) }
attempt { [1] * -1 }
attempt { [1, 2, 3] * (2**62) }
attempt { [1] + 1 }
p [1, [2]].freeze.dup.push(3)
Array.define_method(:initialize_copy) { |other| push(:copied, *other) }
p [1].dup
