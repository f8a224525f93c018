# Reading by index, by start and length, and by Range, at and beyond both ends.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

list = %i[a b c d]
p([0, 3, 4, -1, -4, -5, 1.9].map { |i| list[i] })
p([[0, 2], [3, 9], [4, 1], [5, 1], [-2, 2], [-5, 1], [1, -1]].map { |start, length| list[start, length] })
p([0..1, 1...1, 2.., ..-3, ...-1, 4.., 5.., -5..1, 3..1, 0..-9].map { |range| list[range] })
p list.values_at(0, -1, 9, 2..5, 6..7), list.first(2), list.last(9), list.take(1), list.drop(3), list.drop(9)
p list.fetch(-1), list.fetch(9, :none), list.fetch(9) { |i| i * 2 }, list.fetch_values(1, 0)
p [[1, [2, { k: 3 }]]].dig(0, 1, 1, :k), [nil].dig(0, 1)
attempt { list.fetch(4) }
attempt { list.first(-1) }
attempt { list[nil] }
attempt { list.values_at(-9..0) }
attempt { [1].dig(0, 0) }
