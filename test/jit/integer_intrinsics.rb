# Integer's methods that have IR of their own, at their edges.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "[-a, a.abs]", [1], [0], [-5], [MIN], [MAX], [-(2**64)], [-1.5]
probe "[a.succ, a.pred, ~a]", [1], [MAX], [MIN], [2**64]
probe "[a.odd?, a.even?, a.zero?]", [1], [0], [-3], [2**64]
probe "[a.to_f, a.to_i]", [1], [MAX], [2**64], [nil]
