# What is moved out of a loop must not act when the loop would not have reached it.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "s = 0; while (a -= 1) >= 0 do s += b[0] end; s", [3, [2]], [0, nil], [0, []], [2, [0.5]], [2, 5]
probe "s = 0; while (a -= 1) >= 0 do s += 10 / b end; s", [3, 2], [0, 0], [1, 0]
probe "s = b; while (a -= 1) >= 0 do s += 1.5 end; s", [3, 0.5], [0, nil], [0, 1], [2, 1]
probe "b = b.dup; s = 0; while (a -= 1) >= 0 do s += b.last; b << s end; s", [3, [1]], [20, [1]]
probe "while (a -= 1) >= 0 do seen = c ? [x ||= nil] : 0; x = a * 0.5 end; [seen, x]", [3], [1, 0, true], [0]
# Each arm checks the same value under another name, and the load after them relies on both checks.
probe "x = a; s = 0; while (b -= 1) >= 0 do x = 1 if c; s += (b.odd? ? (x.size; x) : (a.size; a)).size end; s", [[1], 2], [nil, 0]
