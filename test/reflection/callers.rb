# `caller` and backtraces name each frame, and leave out `raise` itself.
class Stack
  def outer(&) = 1.then { inner(&) }
  def inner = yield
  alias other inner
  def name = [__method__, __callee__]
  alias nickname name
end

Stack.new.outer do
  p caller_locations(0).map { [it.label, it.lineno] }
  p caller_locations(1, 1).map(&:base_label), caller_locations(2..3).map(&:label), caller(100)
end
p((Stack.new.inner { raise "x" } rescue $!.backtrace_locations.map(&:label)))
p Stack.new.nickname
