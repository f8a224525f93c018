# Doubles that are not flonums, and comparisons that no double can decide.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

NAN = Float::NAN
probe "a * b", [1.5, 2.0], [0.0, 1.0], [0.0, -1.0], [1e300, 10.0], [1e-300, 1e-20], [1.727233711018889e-77, 1.0]
probe "a / b", [1.5, 2.0], [1.0, 0.0], [0.0, 0.0], [-1.0, Float::INFINITY]
probe "[a < b, a <= b, a > b, a >= b, a == b, a != b]", [1.5, 2.0], [NAN, 1.0], [1.0, NAN], [NAN, NAN], [0.0, -0.0]
probe "a < b ? 1 : a >= b ? 2 : 3", [1.5, 2.0], [NAN, 1.0]
probe "[a > b, a == b]", [1, 2.0], [(2**53) + 1, 2.0**53], [2**53, 2.0**53], [MAX, 2.0**62]
