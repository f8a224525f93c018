# frozen_string_literal: true

# A point, a direction or a colour. Every operation makes a new one; getting rid of those is the JIT's business.
class Vector
  attr_reader :x, :y, :z

  def initialize(x, y, z)
    @x = x
    @y = y
    @z = z
  end

  def +(other) = Vector.new(x + other.x, y + other.y, z + other.z)
  def -(other) = Vector.new(x - other.x, y - other.y, z - other.z)
  def *(other) = Vector.new(x * other, y * other, z * other)
  def tint(other) = Vector.new(x * other.x, y * other.y, z * other.z)
  def dot(other) = (x * other.x) + (y * other.y) + (z * other.z)
  def unit = self * (1.0 / Math.sqrt(dot(self)))
  def mix(other, share) = (self * (1.0 - share)) + (other * share)
  def reflect(normal) = self - (normal * (2.0 * dot(normal)))

  def cross(other)
    Vector.new((y * other.z) - (z * other.y), (z * other.x) - (x * other.z), (x * other.y) - (y * other.x))
  end
end
