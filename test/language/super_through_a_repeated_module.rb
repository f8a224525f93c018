# A module can come more than once among a class's own ancestors. `super` goes on from the place that is running.
def traced(name) = Module.new { define_method(:trace) { [name, *(super() if defined?(super))] } }

module Twice
  def trace = [:twice, *(super if defined?(super))]
end

class Both
  include Twice
  prepend Twice

  def trace = [:both, *super]
end
p Array.new(300) { Both.new.trace }.uniq
p Both.instance_method(:trace).bind_call(Both.new)
p Enumerator.produce(Both.new.method(:trace), &:super_method).take_while(&:itself).map(&:owner)

inner, outer = traced(:inner), traced(:outer)
late = Class.new { [include(outer), include(inner), prepend(inner)] }
p late.new.trace
outer.include(inner)
p late.new.trace
outer.prepend(inner)
p late.new.trace

# What a module gains reaches a class and its subclass alike.
gaining, gained = traced(:gaining), traced(:gained)
above = Class.new { include gaining }
below = Class.new(above) { prepend gaining }
gaining.include(gained)
p below.new.trace

class Willing
  def respond_to_missing?(*) = true
  def alone = defined?(super)
end
p Willing.new.alone
