# A constant that compiled code has folded is shadowed, hidden, removed or looked up elsewhere.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

module Limits
  TOP = 1
end

module Wider
  TOP = 2
end

class Reader
  def plain = SIZE
  def scoped = Limits::TOP
end
SIZE = 3

def read(reader) = [reader.plain, reader.scoped]

[
  proc { Reader.include(Module.new { const_set(:SIZE, 4) }) },
  proc { Reader.const_set(:SIZE, 5) },
  proc { Reader.send(:remove_const, :SIZE) },
  proc { Limits.private_constant(:TOP) }
].each do |change|
  warm :read, Reader.new
  change.call
  puts(outcome { read(Reader.new) })
end
probe "a::TOP", [Wider], [Limits], [Reader], [1]
