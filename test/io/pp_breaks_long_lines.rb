Point = Struct.new(:x, :y)
Pair = Data.define(:left, :right)
words = %w[alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi]

pp(["x" * 70, 1], ["x" * 72, 1], ["x" * 73, 1])
pp({ name: "short", "two words": words, nested: { 1 => words.first(3), "key" => { deeper: words.first(9) } } })
pp Point.new(words, Pair.new(1, words.first(8))), Point.new(1, 2), Set[*words]
pp "one\ntwo\n", "#{"line " * 10}\n" * 2
cycle = [1]
pp cycle << cycle << { cycle: }
