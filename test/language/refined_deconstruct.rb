# A pattern takes its subject apart with the refinements that are in force.
using(Module.new do
  refine(Array) { def deconstruct = [:refined] }
  refine(Hash) { def deconstruct_keys(_) = { refined: true } }
end)
p(([1] in [:refined]), ({ a: 1 } in { refined: true }))
