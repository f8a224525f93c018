# A compiled frame's variables are read and changed through a binding that it did not expect.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

def unboxed(name)
  count = 3
  half = count * 0.5
  result = send(name)
  result.local_variable_set(:count, result.local_variable_get(:half)) if result.is_a?(Binding)
  count + 1
end

def first_assigned_in_loop(name)
  seen = []
  turn = 0
  while (turn += 1) < 3
    result = send(name)
    seen << result.local_variable_get(:late) if result.is_a?(Binding)
    late = turn * 0.5
  end
  seen
end

warm :unboxed, :itself
warm :first_assigned_in_loop, :itself
p unboxed(:binding), unboxed(:itself), first_assigned_in_loop(:binding)
