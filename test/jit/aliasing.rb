# A store through one name is seen through another.
# test: flags --jit-call-threshold=10 --jit-verify
require_relative "fixtures/warm"

class Cell
  attr_accessor :value

  def initialize = @value = 0
end

def items(a, b)
  a[0] = 1
  b[0] = 2
  a[0]
end

def variables(a, b)
  a.value = 1
  b.value = 2
  a.value
end

def growth(a, b)
  first = a[0]
  12.times { b << a.size }
  b[0] = 7
  [first, a[0], a.last]
end

warm :items, [0], [0]
warm :variables, Cell.new, Cell.new
warm :growth, [0], [0]
array, cell = [0], Cell.new
p items(array, array), variables(cell, cell), growth(array, array)
