# A yield or a call meets another block, or another kind of block.
# test: flags --jit-call-threshold=10 --jit-verify
require_relative "fixtures/warm"

def give = yield(1, 2)
def run(callee) = callee.call(1, 2)

others = [proc { |x| x }, proc { |*all| all }, ->(x, y) { x - y }, ->(x) { x }, 5.method(:between?).to_proc, :+.to_proc]
usual = proc { |x, y| x + y }
warm :give, &usual
warm :run, usual
others.each { |block| puts "#{outcome { give(&block) }} #{outcome { run(block) }}" }
puts(outcome { give })
p usual.then { 5.instance_exec(1, 2, &it) }
