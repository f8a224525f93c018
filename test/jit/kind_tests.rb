# frozen_string_literal: true

# `===` and `is_a?` follow subclasses, singleton classes and mixins that come while the code is running.
class Leaf; end
class Branch; end
class Twig < Branch; end
module Marked; end

def kind(value)
  case value
  when Leaf then :leaf
  when Branch then :branch
  when Integer then :integer
  when Numeric then :numeric
  when String, Symbol then :text
  when Class then :class
  end
end

VALUES = [Leaf.new, Branch.new, Twig.new, 1, 2**70, 1.5, 1e300, "s", :s, nil, false, Leaf, BasicObject.new].freeze
p Array.new(100) { VALUES.map { kind(it) } }.uniq
p Array.new(900) { kind(it == 899 ? Class.new(Leaf).new : VALUES[0]) }.uniq
p kind(Twig.new.extend(Marked)), kind(10.times.reduce(Twig) { |parent, _| Class.new(parent) }.new)

def marked_after(twig, turns)
  (0...turns).count do |n|
    Branch.include(Marked) if n == 1500
    twig.is_a?(Marked)
  end
end
p marked_after(Branch.new, 2000)

def nothing?(value) = value.nil?
def numeric?(value) = value.is_a?(Numeric)
many = VALUES.first(12)
p Array.new(100) { many.map { [nothing?(it), numeric?(it)] }.tally }.uniq
odd = Class.new { def nil? = :perhaps }.new
p Array.new(900) { nothing?(it == 899 ? odd : many[it % 12]) }.last
