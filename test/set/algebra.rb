a, b = Set[1, 2, 3], Set[3, 4]
p a | b, a & b, a - b, a ^ b, a + [9], a & [3, 1]
p a <= a, a < a, a > Set[1], a <=> b, a <=> Set[1], a == Set[3, 2, 1], a.intersect?(b), a.disjoint?([4])
p Set[1, Set[2, Set[3]]].flatten, a.classify(&:odd?), a.divide(&:odd?)
p Set[1, 2, 4, 5, 9].divide { |x, y| (x - y).abs == 1 }
p a.dup.select!(&:odd?), a.dup.reject! { false }, a.dup.map! { it / 2 }, a.dup.replace([7])
