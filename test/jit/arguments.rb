# Arguments are bound as the interpreter binds them, inlined or not.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

def pair(x, y = x + 1, *rest) = [x, y, rest]
def named(x:, y: x * 2, **others) = [x, y, others]
def eight(a, b, c, d, e, f, g, h) = a.zero? ? [b, c, d, e, f, g, h] : eight(a - 1, c, d, e, f, g, h, b)

probe "pair(*a)", [[1]], [[]], [[1, 5]], [[1, 2, 3]], [nil], [4]
probe "[pair(a), pair(a, b), pair(a, b, a)]", [1, 2], [1.5, nil], [nil, 1]
probe "[named(x: a), named(y: b, x: a), named(x: a, z: b)]", [1, 2], ["a", nil]
probe "named(**a)", [{ x: 1 }], [{ x: 1, z: 2 }], [{}]
probe "eight(a, 1, 2, 3, 4, 5, 6, b)", [9, 7], [9, 0.5], [3.0, 7]
probe "send(a, 1)", [:pair], [:named], [:Integer]
