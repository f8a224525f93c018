# Equality and `hash` ignore order, and everything copes with a Hash that contains itself.
one = { a: 1, b: 2 }
other = { b: 2, a: 1 }
p one == other, one.hash == other.hash, one == { a: 1.0, b: 2 }, one.eql?({ a: 1.0, b: 2 })
p one <= other, one < other, one > { a: 1 }
one[:self] = one
other[:self] = other
p one, one == other, one.hash == other.hash, one.hash == one.merge(self: one).hash
p({ plain: 1, "two words": 2, ok?: 3, "a=": 4, "+": 5, "@x": 6, "s" => nil, 1 => [] })
