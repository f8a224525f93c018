# Shifts and bit reads with counts and results that do not fit a word.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "a << b", [1, 2], [1, 61], [1, 62], [-1, 62], [-1, 63], [0, 64], [8, -1], [MAX, 1]
probe "a >> b", [8, 2], [-1, 62], [MAX, 63], [-5, 64], [1, -62]
probe "a[b]", [5, 2], [-1, 62], [-1, 63], [MAX, 62], [5, -1]
probe "[a << 1, a << 30, a << 31, a >> 62]", [1], [2**31], [MIN]
