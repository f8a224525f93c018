# A Method keeps the body it was made from, and equals its aliases.
class Parent
  def greet(name) = "hello #{name}"
end

class Child < Parent
  def greet(name) = "#{super}!"
  alias salute greet
end

child = Child.new
greet = child.method(:greet)
p greet == child.method(:salute), { greet => 1 }[child.method(:greet)], greet == Child.new.method(:greet)
Child.remove_method(:greet)
p greet.call("a"), greet["b"], %w[c].map(&greet), greet.super_method.call("d"), greet.super_method.owner
p greet.unbind.bind_call(Child.new, "e"), child.method(:salute).original_name
puts((greet.unbind.bind(Parent.new) rescue $!.message))
p (greet >> :upcase.to_proc).call("f"), (greet << :upcase.to_proc).call("g")
p ->(a, b, c) { a + b + c }.curry[1][2, 3], [].method(:push), Kernel.instance_method(:nil?)
p proc { :unused }.curry.class
