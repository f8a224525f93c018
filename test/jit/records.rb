# frozen_string_literal: true

# Struct and Data instances are made in line, until that would be wrong.
Point = Struct.new(:x, :y)
Named = Struct.new(:x, :y, keyword_init: true)
Size = Data.define(:width, :height)

def late(last, usual = 1.5) = Array.new(600) { |n| yield(n == 599 ? last : usual) }.last(2)

p late("x") { Point.new(it, 2) }, late(nil) { Point.new(it) }, late(:y) { Point.new(y: it, x: 1) }
p late([]) { Named.new(y: it) }
p late("w") { Size.new(it, 2) }, late(3) { Size.new(height: it, width: 1.5).with(width: it) }
p late(2) { Size.new(it, it).frozen? }

def area(width) = Size.new(width, 2).then { it.width * it.height }
p(Array.new(900) do |n|
  Size.define_method(:initialize) { |width:, height:| super(width: width + 1, height:) } if n == 899
  area(3)
end.last(2))

def refill(point) = point.send(:initialize, 7)
p late(Point.new(1, 2), nil) { refill(it || Point.allocate) }
