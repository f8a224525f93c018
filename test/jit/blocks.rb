# A yield or a call meets another block, or another kind of block.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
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

class Secretive
  def inspect = "secretive"
  protected def succ = 1
end

class Inventive
  def inspect = "inventive"
  def method_missing(name, *) = name == :succ ? :invented : super
end

probe "a.map(&b)", [[1], :succ], [[1], :pred], [["a", 1, :a], :succ], [[Secretive.new], :succ], [[Inventive.new], :succ]
probe "a.map(&b)", [[Inventive.new], :succ], [[Inventive.new], :pred]
CALLEES = [proc { |_, y| y }, ->(x) { x }, :size.to_proc, { [1, 2] => 3 }.to_proc]
probe "CALLEES[a].call([1, 2])", [0], [1], [2], [3]
