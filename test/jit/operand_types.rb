# An operator that has seen one kind of operand meets the others.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "a + b", [1, 2], [1, 0.5], [0.5, 1], [2**64, 1], ["a", "b"], [nil, 1], [1, nil]
probe "a * b", [1.5, 2.0], [2, 3], [1.5, false], [1.5, "a"], [[1], 2]
probe "a == b", [1, 1], [1, 1.0], [nil, false], ["a", "a"], [2**64, 2**64]
probe "a == b", [:a, nil], [1, 1.0], [1.0, 1], [false, false], ["a", "a"]
probe "[!a, a.nil?]", [1], [nil], [false], ["a"]
probe '"<#{a}>"', ["a"], [1], [nil]
