p Enumerator.produce(1) { it * 2 }.take(5)
p Enumerator.produce(3) { it == 0 ? raise(StopIteration) : it - 1 }.to_a
p [1].chain([2], 3..4).to_a, ([1].each + [2]).first
p Enumerator.product([1, 2], %i[a b]).to_a, Enumerator.product([1, 2], 1..3).size
