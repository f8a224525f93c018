Point = Struct.new(:x, :y) do
  def sum = x + y
end
point = Point.new(1, 2)
point.x = 10
point[:y] += 1
point["y"] += 1
point[-2] += 1
p point, point.sum, point.to_a, point.to_h, point.members, point.size
p point.to_h { |name, value| [name.to_s, value * 2] }, point.values_at(1, 0..2), point.instance_variables
p Point.new(1), Point[3, 4], Point.allocate, Point.new(y: 5), Point.new({ y: 5 })
copy = point.dup
copy.x = 0
p point.x, Point.new([{ a: 7 }]).dig(:x, 0, :a), point.dig(:z)
