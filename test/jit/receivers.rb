# A call site meets more classes, singletons, and methods that it may not call.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

class Base
  def name = self.class.name
  def inspect = self.class.name
end

Hidden = Class.new(Base) { private :name }
Guarded = Class.new(Base) { protected :name }
Missing = Class.new(Base) do
  undef name
  def method_missing(name) = name
end
Picky = Class.new(Base) { def name(_argument) = 1 }
special = Base.new
def special.name = "special"

probe "a.name", [Base.new], [special], [Hidden.new], [Guarded.new], [Missing.new], [Picky.new], [:a], [nil], [Base]
probe "a.name", [Base], [Hidden], [Base.new]
probe "a.map { it.to_s }", [[1]], [[1, 2.5, nil, true, false, :a, "b", 2**64, 1e300, [], Base]]
probe "a.new.class", [Base], [Hidden], [Array], [Integer]
