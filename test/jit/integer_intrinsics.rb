# Integer's methods that have IR of their own, at their edges.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "[-a, a.abs]", [1], [0], [-5], [MIN], [MAX], [-(2**64)], [-1.5]
probe "[a.succ, a.pred, ~a]", [1], [MAX], [MIN], [2**64]
probe "[a.odd?, a.even?, a.zero?]", [1], [0], [-3], [2**64]
probe "[a.to_f, a.to_i]", [1], [MAX], [2**64], [nil]
probe "[a <=> b, [a, b].min, [a, b].max]", [1, 2], [2, 1], [2, 2], [MIN, MAX], [MAX, MIN], [1, 0.5], [2**64, 1], [1, nil]
probe "a.clamp(b, c)", [1, 0, 5], [-1, 0, 5], [6, 0, 5], [1, 5, 0], [1, nil, 0], [1, 1.5, 5], [2**64, 0, 5]
probe "[(a..b) === c, (a...b).cover?(c)]", [1, 3, 2], [1, 3, 3], [1, 3, 0], [MIN, MAX, MAX], [1, nil, 5], [1, 3, 2.5]
