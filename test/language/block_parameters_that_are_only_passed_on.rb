# A `&block` that is only passed on behaves as any other: bindings see it, and a shadowing name is its own variable.
module Kernel
  alias snapshot binding
end

def run = yield(1)
def capture(&block) = block
def relay(&block) = block ? run(&block) : :none
def nested(&block) = [0].map { run(&block) }
def shadowed(&block) = [->(x) { x + 10 }].map { |block| run(&block) }
def exposed(&block) = [run(&block), snapshot.local_variable_get(:block).call(2)]
def through_proc(&block) = [run(&block), capture {}.binding.eval("block.call(3)")]
def same(&block) = capture(&block)

def replaced(&block)
  block = :to_s if block
  run(&block)
end

p relay { it + 1 }, relay, relay(&:succ), nested { it * 5 }, shadowed { :outer }
p exposed { it * 2 }, through_proc { it * 2 }, replaced { :unused }
given = proc { 1 }
p same(&given).equal?(given), relay { break :broke }
