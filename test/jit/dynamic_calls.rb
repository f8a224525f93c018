# Calls through the global cache: megamorphic sites, `send` and Method objects.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

kinds = Array.new(8) { |n| Class.new { define_method(:inspect) { "kind #{n}" } } }
kinds.each_with_index { |kind, n| kind.class_eval("def value(x) = x + #{n}") }
objects = kinds.map(&:new)

def directly(objects) = objects.sum { it.value(1) }
def by_name(objects, name) = objects.sum { it.send(name, 1) }
def bound(methods) = methods.sum { it.call(1) }

[
  proc { kinds[7].class_eval("def value(x) = 100") },
  proc { kinds[7].class_eval("def value(x, y = 1000) = y") },
  proc { kinds[7].define_method(:value) { |x| -x } },
  proc { kinds[7].class_eval("private def value(x) = 0") },
  proc { kinds[7].class_eval("def value = 0") },
  proc { kinds[7].remove_method(:value) }
].each do |change|
  kinds[7].class_eval("def value(x) = x")
  methods = objects.map { it.method(:value) }
  warm :directly, objects
  warm :by_name, objects, :value
  warm :bound, methods
  change.call
  puts [outcome { directly(objects) }, outcome { by_name(objects, :value) }, outcome { bound(methods) }].join(" ")
end
probe "a.send(b, 1)", [objects[0], :value], [objects[0], "value"], [objects[0], :equal?], [2, :+], [objects[0], 5]
