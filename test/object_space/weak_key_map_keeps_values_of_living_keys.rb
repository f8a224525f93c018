# test: long 50
Colliding = Struct.new(:number) do
  def hash = number % 3
end

map = ObjectSpace::WeakKeyMap.new
kept = Array.new(6) { |i| Colliding.new(i * 50) }
300.times { |i| map[i % 50 == 0 ? kept[i / 50] : Colliding.new(i)] = "value #{i}" }
2.times { GC.start }
p map.inspect[/size=(\d+)/, 1].to_i < 20
p(kept.map { |key| map[key.dup] })
p map.getkey(Colliding.new(50)).equal?(kept[1]), map.delete(Colliding.new(50)), map.key?(kept[1]), map[kept[4]]
p map.clear.key?(kept[0])

begin
  map[1] = 2
rescue ArgumentError => e
  puts e.message
end
