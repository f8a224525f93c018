# Leaving inlined frames by break, next, return, raise and throw runs each ensure once.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

def guarded(log)
  yield
ensure
  log << :ensured
end

probe "[1, 2, 3].each { |x| break x * 10 if x == a }", [2], [3], [4]
probe "[1, 2].each { |x| [3, 4].each { |y| return [x, y] if x * y == a } }; :none", [4], [8], [5]
probe "log = []; 2.times { |i| guarded(log) { break if i == a; log << i } }; log", [5], [0]
probe "log = []; -> { guarded(log) { return log << 1 if a } }.call; log", [true], [false]
probe "n = 0; begin; 3.times { |i| n += 6 / (i - a) }; rescue ZeroDivisionError; n += 100; end; n", [-1], [2]
probe "n = 0; catch(:out) { 3.times { |i| n += 1; throw :out if i == a } }; n", [5], [1]
probe "n = 0; begin; n += 1; raise 'again' if n < a; n; rescue RuntimeError; retry; end", [0], [3]
probe "f = proc { break }; a ? f.call : 1", [false], [true]
