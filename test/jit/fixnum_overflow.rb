# Arithmetic that was compiled for fixnums gives a bignum where it must.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "a + b", [1, 2], [MAX, 0], [MAX, 1], [MIN, -1]
probe "a - b", [1, 2], [MIN, 0], [MIN, 1], [0, MIN]
probe "a * b", [1, 2], [2**31, 2**31], [2**31, -(2**31)], [MIN, -1]
probe "1 - a", [1], [MIN]
probe "a * 3 + 1", [1], [MAX / 3]
probe "a + 0x7fffffff", [1], [MAX]
probe "a - 0x40000000", [1], [MIN], [5]
