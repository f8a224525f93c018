# Constants are found by path, hidden, removed and named.
module Outer
  class Inner
    DEPTH = 2
    SECRET = 3
    private_constant :SECRET
  end
end

p Object.const_get("Outer::Inner::DEPTH"), Outer.const_defined?("Inner::String"), Outer.const_defined?(:String)
p Outer::Inner.constants, Outer.const_defined?(:String, false), Outer::Inner.const_source_location(:DEPTH).last
["lower", "Inner::", "Inner::SECRET", "Inner::DEPTH::X", "Absent"].each do |path|
  Outer.const_get(path)
rescue NameError, TypeError => e
  puts e.message
end
p Outer.const_set(:Late, Class.new).name, Outer.send(:remove_const, :Late), Outer.constants
Outer.class_variable_set(:@@count, 1)
p Outer.class_variables, Outer.remove_class_variable(:@@count), Outer.class_variable_defined?(:@@count)
