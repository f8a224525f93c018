# Code that had never run is entered with every variable in place.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "x = a + 1; y = b * 0.5; c ? [x, y, a, b] : x", [1, 2.0], [1, 3.0, true]
probe "t = a < b; t ? 1 : [t]", [1, 2], [2, 1]
probe "a&.succ || b", [1, 2], [nil, 2]
probe "(a..b).to_a", [1, 2], ["a", "c"], [1, nil].reverse
