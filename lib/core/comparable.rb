# Comparable's operators are Ruby so that the JIT can inline a program's own `<=>`.

# -1, 0 or 1. Raises ArgumentError if the two have no order.
def Primitive.compare(one, other) = Primitive.comparison_sign(one.__send__(:<=>, other), one, other)

module Comparable
  def <(other) = Primitive.comparison_sign(__send__(:<=>, other), self, other) < 0
  def <=(other) = Primitive.comparison_sign(__send__(:<=>, other), self, other) <= 0
  def >(other) = Primitive.comparison_sign(__send__(:<=>, other), self, other) > 0
  def >=(other) = Primitive.comparison_sign(__send__(:<=>, other), self, other) >= 0
  def between?(min, max) = Primitive.compare(self, min) >= 0 && Primitive.compare(self, max) <= 0
end
