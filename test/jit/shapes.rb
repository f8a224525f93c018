# Instance variables of objects that are laid out otherwise than those seen so far.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

module Counting
  def count = @count
  def bump = @count = (@count || 0) + 1
  def inspect = "#{self.class.name}#{instance_variables.size}#{" frozen" if frozen?}"
end

Thing = Class.new { include Counting }
Text = Class.new(String) { include Counting }

def thing(padding, object = Thing.new)
  padding.times { |index| object.instance_variable_set(:"@v#{index}", index) }
  object.tap(&:bump)
end

others = [thing(1), thing(30), thing(600), Thing.new, thing(0).freeze, thing(1, Text.new)]
probe "a.count", [thing(0)], *others.map { [it] }
probe "a = a.clone; [a.bump, a.bump, a.count]", [thing(0)], *others.first(5).map { [it] }
probe "a = a.clone; a.bump; a.remove_instance_variable(:@count) if b; a.count", [thing(0)], [thing(0), true]
probe "a = a.clone; a.bump; a.freeze if b; a.bump", [thing(0)], [thing(0), true]
