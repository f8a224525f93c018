# test: long 100
# Sites remember that a name had no method, while other Symbols die around it and their ids are given out again.
class Late
  def method_missing(*) = :missing
  def respond_to_missing?(*) = false
end

def ask(object, name) = [object.respond_to?(name), object.send(name)]

def churn
  Array.new(200) { Late.new.send(:"other_#{it}") }
  2.times { GC.start }
  Array.new(200) { :"reused_#{it}" }
end

objects = [Late.new, Class.new(Late).new]
definitions = [->(name) { Late.define_method(name) { :defined } },
               ->(name) { Late.include(Module.new { define_method(name) { :included } }) },
               ->(name) { Late.class_eval("def #{name} = :evaluated", __FILE__, __LINE__) }]
definitions.each_with_index do |define, number|
  before = Array.new(100) { ask(objects[it % 2], :"late_#{number}") }
  churn
  define.call("late_#{number}")
  p before.uniq + objects.map { ask(it, :"late_#{number}") }
end

scope = binding
scope.local_variable_set("local_#{objects.size}", 1)
objects[0].instance_variable_set("@field_#{objects.size}", 2)
Late.class_variable_set("@@shared_#{objects.size}", 3)
Late.const_set("Constant#{objects.size}", 4)
Thread.current["key_#{objects.size}"] = 5
churn
p scope.local_variables.grep(/local/), objects[0].instance_variables, Late.class_variables, Late.constants,
  Thread.current.keys.grep(/key_/)
