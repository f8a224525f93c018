def everything(a, b = a + 1, *c, d, e: d * 2, f:, **g, &h) = [a, b, c, d, e, f, g, h&.call]
p everything(1, 2, f: 3)
p everything(1, 2, 3, 4, 5, e: 6, f: 7, z: 8) { 9 }

def captured(a, b = a * 2, c: -> { [a, b] }) = c.call
p captured(1), captured(1, 5)

def taken_apart((a, (b, *c)), d = 0, (e, f)) = [a, b, c, d, e, f]
p taken_apart([1, [2, 3]], [4, 5])

def ignoring(_, _, last) = [_, last]
p ignoring(1, 2, 3)

def shown(*list, **keywords, &block) = [list, keywords, block&.call]
def anonymous(*, **, &) = [shown(0, *, 9, **, z: 1, &), [*], { ** }]
def forwarding(first, ...) = [1].map { shown(first, first, ...) }
p anonymous(1, a: 2) { 3 }
p forwarding(1, 2, a: 3) { 4 }
p forwarding(1, { a: 3 })

x = 1
p shown(x:, "y" => 2), shown(**{}), shown(**nil), shown({ a: 1 }), shown(*[1], *nil, *2)
p [1, **{}], [1, **{ a: 1 }]

def refusing(a, **nil) = a
begin
  refusing(a: 1)
rescue ArgumentError => e
  p e.message
end
