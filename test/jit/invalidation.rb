# A running frame sees a method, constant or class change under it.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

def value = 1
FACTOR = 2
$plain = 5
$other = 50

class Thing
  def size = 1
end

def sum_with(change)
  thing = Thing.new
  sum = 0
  4.times do |turn|
    change.call(thing) if turn == 2
    sum += (value * FACTOR) + thing.size + $plain + (turn ^ 1)
  end
  sum
end

[
  proc { Object.define_method(:value) { 10 } },
  proc { Object.const_set(:FACTOR, Object.send(:remove_const, :FACTOR) + 1) },
  proc { Thing.prepend(Module.new { def size = super + 100 }) },
  proc { |thing| def thing.size = 1000 },
  proc { eval("alias $plain $other") },
  proc { Integer.define_method(:^) { |_| 10_000 } },
  proc { Thing.send(:private, :size) && Thing.ancestors.first.send(:private, :size) }
].each do |change|
  armed = false
  trigger = proc { |thing| change.call(thing) if armed }
  8.times { warm :sum_with, trigger } # Each recompilation waits longer.
  armed = true
  puts(outcome { sum_with(trigger) })
end
