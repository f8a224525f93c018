# Groups, windows and runs.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

numbers = [1, 2, 4, 9, 10, 12].each
p numbers.partition(&:even?), numbers.group_by { _1 % 3 }, numbers.map(&:odd?).tally, %i[a b].tally({ a: 5 })
p numbers.each_slice(4).to_a, numbers.each_cons(5).to_a, numbers.each_slice(4).size, numbers.each_cons(9).size
p numbers.chunk(&:even?).to_a, numbers.chunk { _1 == 4 ? nil : _1 < 9 || :_alone }.to_a
p numbers.slice_when { |a, b| b > a + 1 }.to_a, numbers.chunk_while { |a, b| b == a + 1 }.to_a
p numbers.slice_before(&:odd?).to_a, numbers.slice_after(4..9).to_a
attempt { numbers.each_slice(0) }
attempt { numbers.chunk { :_other }.to_a }
