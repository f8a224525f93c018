# The default `inspect` lists the visible variables and survives a cycle.
class Node
  attr_accessor :value, :other
end

node = Node.new
node.value = "a"
node.other = node
node.object_id
puts node.inspect.gsub(/0x\h+/, "0x")
p node.instance_variables, node.remove_instance_variable(:@value), node.instance_variable_defined?(:@value)
puts((node.instance_variable_get(:object_id) rescue $!.message))
p node.instance_eval { @other.equal?(self) }, node.instance_exec(2) { |n| n * 2 }, Array(nil), Array(1..2), String(3)
