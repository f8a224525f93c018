require_relative "fixtures/extension"
require_extension "inspector"

def inner(depth, looks) = looks ? Inspector.bindings : depth

def outer(number, looks)
  doubled = number * 2
  found = inner(doubled + 1, looks)
  found[2].local_variable_set(:doubled, :changed) if looks
  [doubled, found]
end

300.times { outer(it, false) }
doubled, bindings = outer(5, true)
p doubled, bindings[0], bindings[1].local_variable_get(:depth), bindings[2].local_variable_get(:number)

def labelled = Inspector.labels
p labelled

raised = Inspector.raises do
  Integer("x")
rescue ArgumentError
  nil
end
p raised, Inspector.postpone([])
