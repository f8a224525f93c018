# frozen_string_literal: true

# An instance variable that has only held Floats may be given anything else, at any time.
class Body
  attr_accessor :x, :y, :name

  def initialize(name, x, y)
    @name = name
    @x = x
    @y = y
  end

  def move(by)
    @x += by
    @y *= 0.5
    self
  end

  def to_a = [name, x, y]
end

bodies = Array.new(500) { Body.new("b#{it}", it * 1.0, 1.0) }
bodies.each { |body| 3.times { body.move(0.5) } }
p bodies.last.to_a
p [1e300, -0.0, 1e-320, Float::INFINITY].map { Body.new(nil, it, it).move(-0.0).to_a }
p Body.new(nil, Float::INFINITY, Float::NAN).then { [it.x.equal?(Float::INFINITY), [it.y].include?(Float::NAN)] }

bodies.each_with_index { |body, n| body.y = n == 400 ? "y#{n}" : 2.0 }
GC.start
p bodies[399..401].map(&:to_a)
bodies.each_with_index { |body, n| body.x = n == 450 ? [n] : body.x + 1 }
GC.start
p bodies[449..451].map(&:to_a), bodies.sum { it.x.is_a?(Float) ? it.x : 0 }
p Array.new(500) { Body.new(nil, it == 499 ? 7 : 0.5, 4.0).move(1).to_a }.last(2)

class Late
  def initialize(value) = @value = value
  def grow = @value = @value.is_a?(Float) && @value > 700 ? @value.to_s : @value + 1
  attr_reader :value
end
late = Late.new(0.0)
702.times { late.grow }
p late.value, Late.new(1.5).value

wide = Object.new
70.times { wide.instance_variable_set(:"@v#{it}", it + 0.5) }
copy = wide.dup
wide.instance_variable_set(:@v3, "three")
wide.remove_instance_variable(:@v1)
GC.start
p [wide, copy, Marshal.load(Marshal.dump(copy))].map { |one| %i[@v1 @v3 @v69].map { one.instance_variable_get(it) } }
