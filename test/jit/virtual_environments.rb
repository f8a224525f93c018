# An environment that was optimised away is rebuilt, with its variables, when it is needed.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

def relay(value, &) = pass(value, &)
def pass(value) = yield(value)
def capture(wanted, &block) = wanted ? block : block.call

probe "s = 0.5; 3.times { |i| 2.times { |j| s += a * i + j } }; s", [1], [MAX], [nil]
probe "s = 0; relay(a) { |x| s += 1; s += x; relay(b) { |y| s += y } }; s", [1, 2], [1, 0.5], [MAX, 1]
probe "n = 1; kept = nil; 2.times { |i| kept = -> { n += i } if a; n += 1 }; [kept&.call, n]", [false], [true]
probe "n = 1; got = capture(a) { n += 1 }; n += 10; [a ? got.call : got, n]", [false], [true]
probe "n = 0; 2.times { |i| n += 1; binding.local_variable_set(:n, 50) if a }; n", [false], [true]
probe "2.times { a =~ /b(.)/ }; $1", ["a"], ["abc"]
