# What a range covers, includes and overlaps.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p([0, 1, 2.5, 3, "a"].map { |value| [(1..3) === value, (1...3).cover?(value), (..1).include?(value)] })
p [("a".."z").cover?("bb"), ("a".."z").include?("bb"), ("a".."z").include?("q"), ("a".."z") === "bb"]
p([2..3, 1...6, 1...7, 0..2, 3..2, 2.., 1.0...5.5].map { |inner| (1..5).cover?(inner) }, (1..).cover?(2..))
p([5..6, 6..7, ..1, ...1, 3...3, "a".."b"].map { |other| (1..5).overlap?(other) })
attempt { ("a"..).include?("b") }
p (nil..nil).include?(1)
