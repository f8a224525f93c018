# Division rounds down, and leaves the divisors that the processor cannot take.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "[a / b, a % b]", [7, 2], [-7, 2], [7, -2], [-7, -2], [6, -3], [7, 0], [MIN, -1], [MIN, MAX]
probe "[a / 4, a % 4, a / 1, a % 1, a / -4, a % -4, a / 3, a % 3]", [7], [-7], [MIN], [MAX]
probe "a ? b / 0 : b", [false, 1], [true, 1]
