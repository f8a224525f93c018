# The methods of every object that have IR of their own, and what overrides them.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

class Point
  def inspect = self.class.name
end

class Agreeable < Point
  def ==(_other) = true
  def ! = :negated
  def nil? = :maybe
end

point = Point.new
probe "[a == b, a != b, a.equal?(b), !a, a.nil?]", [point, point], [point, Point.new], [Agreeable.new, 1], [nil, nil]
probe "[a.class, a.is_a?(Point), a.kind_of?(Comparable), Point === a]", [point], [Agreeable.new], [1], [Point]
probe "a.is_a?(b)", [point, Point], [point, Integer], [point, 1]

def comparable?(object) = object.is_a?(Comparable)
warm :comparable?, point
Point.include(Comparable)
p comparable?(point)
