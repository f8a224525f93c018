# What is not shareable is copied, moved or refused.
require_relative "../support/attempt"

Warning[:experimental] = false
Point = Struct.new(:x)

p [1, :a, 2**80, String, "a".freeze, +"a", [+"a"].freeze, 1..2, Point.new(+"a").freeze].map { Ractor.shareable?(_1) }
tree = { list: [Point.new(+"leaf")], [+"key"] => 1 }
tree[:self] = tree
copy = Ractor.make_shareable(tree, copy: true)
p tree.frozen?, copy[:list][0].x.frozen?, copy[:self].equal?(copy), Ractor.shareable?(copy), copy[["key"]]
attempt { Ractor.make_shareable([Queue.new]) }

list = [+"kept"]
p Ractor.new(list) { |own| own.first << " and changed" }.value, list
p Ractor.new(copy) { _1 }.value.equal?(copy)

def first_of(items) = items.first
300.times { first_of(list) }
inner = list.first
p Ractor.new { receive }.send(list, move: true).value
attempt { first_of(list) }
attempt { inner + "x" }

attempt { Ractor.new { [1].each { inner } } }
attempt { Ractor.new(proc {}) {} }
attempt { Ractor.make_shareable(proc {}) rescue $!.class }
factor = 3
triple = Ractor.shareable_lambda(self: :me) { |n| [self, n * factor] }
p triple.lambda?, Ractor.shareable?(triple), Ractor.new(triple) { _1.call(2) }.value
text = +"loose"
attempt { Ractor.shareable_proc { text } }
