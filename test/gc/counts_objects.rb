# GC.stat counts each object when it is made, and again when it is found dead.
def make(count) = count.times { $last = Object.new }

make(10)
before = GC.stat(:total_allocated_objects)
make(5000)
p((GC.stat(:total_allocated_objects) - before).between?(5000, 5200))

freed = GC.stat(:total_freed_objects)
make(5000)
GC.start
p GC.stat(:total_freed_objects) - freed > 4900

# test: long 100
