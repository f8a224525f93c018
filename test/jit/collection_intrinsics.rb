# Array's and String's methods that have IR of their own, at their edges.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "[a.first, a.last, a.size, a.length, a.empty?]", [[1, 2]], [[]], [Class.new(Array).new(2, 7)], [1..3]
probe "(a.frozen? ? a : a.dup).push(b)", [[1], 2], [[1] * 9, "a"], [[1].freeze, 2]
probe "a.getbyte(b)", ["abc", 1], ["abc", 3], ["abc", -1], ["\xff", 0], ["", 0], ["abc", 1.9]
probe "[a.bytesize, a.empty?]", ["abc"], [""], ["é"]
probe "s = +'a'; n = s.bytesize; s << a; [n, s.bytesize, s.getbyte(s.bytesize - 1)]", ["b"], ["c" * 70]
probe "a = a.clone; [a.pop, a.size, a << 5, (a[a.size + 1] = 6), a]", [[1, 2, 3]], [[]], [[1]], [[1].freeze]
probe "a = a.dup; a.pop; a.pop; a[3] = 0; a", [[1, 2, 3]], [[1, 2, 3, 4]]
probe "[a.size, a.ord]", ["abc"], ["é"], [""], ["\xff"], ["ab".dup.force_encoding("UTF-16LE")], ["\xff".b]
probe "s = +'ab'; n = s.size; s.setbyte(0, a); s.setbyte(1, b); [n, s.size, s.ord]", [65, 66], [0xc3, 0xa9]
probe "h = a.dup; seen = []; h.each { |k, v| seen << v; h.delete(b) }; [seen, h.size, h.empty?]", [{ 1 => 2, 3 => 4 }, 0], [{ 1 => 2, 3 => 4 }, 3], [{ 1 => 2 }, 1], [{}, 0]
