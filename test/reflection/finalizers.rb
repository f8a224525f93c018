# A finalizer runs once by the end of the program, unless it was taken away; a copy gets its own.
def reporter(word) = proc { puts word }

KEPT = Object.new
ObjectSpace.define_finalizer(KEPT, reporter("finalized"))
COPY = KEPT.dup
CANCELLED = Object.new
ObjectSpace.define_finalizer(CANCELLED, reporter("cancelled"))
ObjectSpace.undefine_finalizer(CANCELLED)
before = GC.count
GC.start
p GC.count > before

class Counted; end
INSTANCES = Array.new(3) { Counted.new }
p ObjectSpace.each_object(Counted).count
