# Ranges of fixnums, bignums, strings, symbols and anything with succ.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

Level = Struct.new(:n) do
  def succ = Level.new(n + 1)
  def <=>(other) = n <=> other.n
end
top = (2**62) - 1
p (1..3).map { _1 * 2 }, (1...3).to_a, (3..1).to_a, ((top - 1)..top).each.to_a, (top..(top + 1)).to_a, (1..2.5).to_a
p ("y".."ab").to_a, ("a"..."d").to_a, (:a..:c).to_a, (Level.new(1)...Level.new(3)).map(&:n), (1..).first(2), ("a"..).first(2)
p (1...4).reverse_each.to_a, (..3).reverse_each.first(2), ("a".."c").reverse_each.to_a, (1..9).last(2), (1...9).last
p [(1..3).size, (1...3.0).size, (1..).size, ("a".."c").size, (1..3).count, ("a".."c").count, (1..3).count(2), (1..100).sum]
p [(1..3).min, (1...3).max, (3..1).max, (1.0..2.5).max, ("a"..."c").max, (1..3).minmax, (1..5).max(2), (1..5).min(2)]
attempt { (1.0..2).each { nil } }
attempt { (1..).to_a }
attempt { (..1).first }
attempt { (1...2.5).max }
attempt { (1..).to_set }
p (0...(2**64)).max(2)
