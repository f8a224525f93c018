# Frames in a parked fiber are invalidated too.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
def step = 1

def produce
  total = 0.5
  loop { 3.times { |turn| total += Fiber.yield(total) + (step * turn) } }
end

fibers = Array.new(2) { Fiber.new { produce } }
3000.times { fibers.each { it.resume(1) } }
Object.define_method(:step) { 100 }
GC.start
fibers.each { |fiber| p(Array.new(4) { fiber.resume(1) }) }
