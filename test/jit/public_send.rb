# A compiled public_send still respects visibility, redefinition, method_missing and refinements, and shows in backtraces.
class Greeter
  def hello(name) = "hello #{name}"
  def where(_) = caller_locations(1, 1).first.label
  def optional(name, mark = "!") = name + mark
  def method_missing(name, *) = "missing #{name}"
  def respond_to_missing?(*) = true
end

def ask(object, name) = object.public_send(name, "you")

greeter = Greeter.new
2000.times { ask(greeter, %i[hello where][it % 2]) }
p ask(greeter, :hello), ask(greeter, :where), ask(greeter, :optional), ask(greeter, "hello"), ask(greeter, :absent)
Greeter.send(:private, :hello)
p ask(greeter, :hello)
Greeter.define_method(:hello) { |name| "again #{name}" }
p ask(greeter, :hello), ask("thank ", :+)

using(Module.new { refine(Greeter) { def hello(_) = "refined" } })
def ask_refined(object) = object.public_send(:hello, "you")
p Array.new(2000) { ask_refined(greeter) }.uniq, ask(greeter, :hello)
