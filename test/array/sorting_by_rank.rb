# Keys are ranked by their first eight bytes or first item, so these differ only later, or not in kind.
words = ["prefixed-b", "prefixed", "prefixed-a", "", "\0", "a\0", "a", "é", "prefixed-a\0", "z", "\xff"]
p words.sort
p words.first(10).map(&:to_sym).sort
p [[2, "b"], [1, "z"], [2, "a"], [1, "y", 0], [1, "y"], [-1]].sort
p [["b", 1], ["a", 2], ["a", 1]].sort, [[0.0, 2], [-0.0, 1], [-1.5]].sort
p [[1], [], [0.5], [2**70]].sort, [3, 2**70, -(2**70), 1].sort, [[[2]], [[1]]].sort
p %w[bb a ccc ab].sort_by { |word| [-word.size, word] }
[[[1, 1], [1, "a"]], ["a", :a], [1, [1]], [0.0 / 0, 1.0]].each do |list|
  list.sort
rescue ArgumentError => e
  puts e.class
end

numbers = Array.new(500) { |i| (i * 7919) % 1009 }
p numbers.max(3), numbers.min(3), numbers.each.min(2) { |a, b| b <=> a }, numbers.max(0), numbers.max(600).size
p [1, (2**62) - 1, 5, 0.5].sum, [-(2**62), -1, 3].sum, [(2**62) - 1, 1, 1].inject(:+)
