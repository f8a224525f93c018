# test: long
finalized = 0
counter = proc { finalized += 1 }
GC.disable
kept = Array.new(100) { Object.new }
kept.each { |object| ObjectSpace.define_finalizer(object, counter) }
4.times { GC.start }
kept.fill(nil)
GC.start(full_mark: false)
p finalized
GC.start
p finalized > 90
