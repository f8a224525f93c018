# Array's and String's methods that have IR of their own, at their edges.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "[a.first, a.last, a.size, a.length, a.empty?]", [[1, 2]], [[]], [Class.new(Array).new(2, 7)], [1..3]
probe "(a.frozen? ? a : a.dup).push(b)", [[1], 2], [[1] * 9, "a"], [[1].freeze, 2]
probe "a.getbyte(b)", ["abc", 1], ["abc", 3], ["abc", -1], ["\xff", 0], ["", 0], ["abc", 1.9]
probe "[a.bytesize, a.empty?]", ["abc"], [""], ["é"]
probe "s = +'a'; n = s.bytesize; s << a; [n, s.bytesize, s.getbyte(s.bytesize - 1)]", ["b"], ["c" * 70]
