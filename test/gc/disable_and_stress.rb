def collections
  before = GC.count
  yield
  GC.count - before
end

p GC.disable, GC.disable
p(collections { 200.times { "x" * 100_000 } })
p GC.enable, GC.enable

GC.stress = true
count = collections { 20.times { [+"x"] } }
GC.stress = false
p count >= 20, GC.stress
