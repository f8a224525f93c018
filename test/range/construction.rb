# Making, comparing and printing ranges.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p Range.new(1, 2), Range.new("a", "b", true), (1..), (..1), (nil..nil), ("a".."b").to_s, (1..2).frozen?, (1..2).dup
p [(1..2) == (1.0..2.0), (1..2).eql?(1.0..2.0), (1..2) == (1...2), (1..2).hash == Range.new(1, 2).hash]
attempt { 1.."a" }
attempt { (1..2).send(:initialize, 3, 4) }
