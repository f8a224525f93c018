# Compiled recursion overflows the stack with an exception, and exits from deep inside it.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

def descend(depth, last) = depth == 0 ? last : descend(depth - 1, last) + 1

warm :descend, 5, 1
begin
  descend(-1, 1)
rescue SystemStackError => e
  p e.class
end
p descend(2000, 0.5), descend(2000, MAX)
