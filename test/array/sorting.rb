# Sorting and extremes, also when the comparison fails, lies or empties the array.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

numbers = Array.new(200) { |i| ((i * 7_919) % 211) - 100 }
[numbers, numbers.map { _1 / 3.0 }, numbers.map(&:to_s), numbers.map { _1 * (2**70) }, numbers.map { [_1 % 3, _1] }].each do |list|
  sorted = list.sort
  p [sorted.each_cons(2).all? { |a, b| (a <=> b) <= 0 }, sorted.tally == list.tally, sorted.values_at(0, -1) == list.minmax]
end
p [2, 1.5, -Float::INFINITY, 1e300, -1e-300].sort, %w[bb a ccc].sort { |a, b| b.size <=> a.size }, %w[bb a ccc].sort_by(&:size)
p numbers.min(2), numbers.max(2), numbers.max { |a, b| b <=> a }, [].min, [].max(1)
turn = 0
p numbers.sort { ((turn += 1) % 3) - 1 }.sort == numbers.sort
emptied = numbers.dup
p emptied.sort { |a, b| emptied.clear && (a <=> b) } == numbers.sort
attempt { [1, "a"].sort }
attempt { [1, "a"].max }
attempt { [1.0, Float::NAN].sort }
attempt { [1, 2].sort { nil } }
