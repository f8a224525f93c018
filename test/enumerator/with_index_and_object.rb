p %w[a b].map.with_index(1) { |letter, index| letter * index }
p({ a: 1, b: 2 }.each.with_index.to_a)
p %w[a b c].select.each_with_index { |_, index| index.even? }
p [1, 2].each.with_object([]) { |number, seen| seen.unshift(number) }
p %w[a b].each.with_index(2**64).to_a
