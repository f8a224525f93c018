# frozen_string_literal: true

# Calls that see several classes: differentiates a formula, then evaluates the tree that results.

require_relative "harness/harness"

class Formula
  def +(other) = Sum.new(self, other)
  def *(other) = Product.new(self, other)
end

class Number < Formula
  def initialize(value)
    super()
    @value = value
  end

  def at(_x) = @value
  def slope = Number.new(0.0)
end

class Variable < Formula
  def at(x) = x
  def slope = Number.new(1.0)
end

class Operation < Formula
  def initialize(left, right)
    super()
    @left = left
    @right = right
  end
end

class Sum < Operation
  def at(x) = @left.at(x) + @right.at(x)
  def slope = @left.slope + @right.slope
end

class Product < Operation
  def at(x) = @left.at(x) * @right.at(x)
  def slope = (@left.slope * @right) + (@left * @right.slope)
end

class Sine < Formula
  def initialize(angle)
    super()
    @angle = angle
  end

  def at(x) = Math.sin(@angle.at(x))
  def slope = Sine.new(@angle + Number.new(Math::PI / 2)) * @angle.slope
end

run_benchmark do
  x = Variable.new
  formula = (1..5).inject(x) { |inner, n| (inner * x) + Sine.new(x * Number.new(n.to_f)) }
  third_derivative = formula.slope.slope.slope
  Array.new(1500) { |step| third_derivative.at(step / 1000.0).round(6) }
end
