# frozen_string_literal: true

# A method that is copied for each class of self still follows redefinitions, `super` and new classes.
class Shape
  def describe(turns)
    total = 0
    turns.times { total += 1 }
    total + sides + corners + sides + corners + (sides * corners)
  end
end

class Triangle < Shape
  def sides = 3
  def corners = 3
end

class Square < Shape
  def sides = 4
  def corners = 4.0
end

def run(shapes) = shapes.map { it.__send__(:describe, 2) }

shapes = [Triangle.new, Square.new]
p Array.new(1000) { run(shapes) }.uniq
Square.define_method(:sides) { 40 }
shapes << Class.new(Triangle) { def describe(turns) = [super] }.new
p Array.new(1000) { run(shapes) }.uniq
Shape.define_method(:describe) { |turns| -turns }
p run(shapes)
