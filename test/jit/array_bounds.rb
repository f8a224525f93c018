# Indexes outside an array, and arrays that are not plain.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "a[b]", [[1, 2], 1], [[1, 2], 2], [[1, 2], -1], [[1, 2], -3], [[], 0], [[1], MAX], [[1], MIN], [[1, 2], 1.5]
probe "a[1]", [[1, 2]], [[1]], [{ 1 => 5 }], ["ab"], [6]
probe "a = a.clone; a[b] = 9; a", [[1, 2], 1], [[1, 2], 2], [[1, 2], 4], [[1, 2], -1], [[1], -2], [[1].freeze, 0]
probe "a.clone << b", [[1], 2], [[1].freeze, 2], [[1] * 8, 2]
probe "x, y, z = a; [x, y, z]", [[1, 2, 3]], [[1]], [5], [nil]
probe "[a].map { |x, y| [x, y] }", [[1, 2]], [[1]], [5], [[1, 2, 3]]
