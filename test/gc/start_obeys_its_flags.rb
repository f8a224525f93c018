def collections
  before = GC.stat.slice(:minor_gc_count, :major_gc_count)
  yield
  before.map { |key, count| GC.stat(key) - count }
end

GC.start
GC.disable
p(collections { GC.start })
p GC.latest_gc_info.slice(:major_by, :gc_by, :immediate_sweep, :state)
p(collections { GC.start(full_mark: false) })
p GC.latest_gc_info.slice(:major_by, :gc_by, :immediate_sweep, :state)
GC.start(immediate_sweep: false)
p GC.latest_gc_info(:immediate_sweep)

GC.start(immediate_mark: false)
p GC.latest_gc_info.slice(:major_by, :gc_by, :state)
GC.enable
Array.new(20) { +"garbage" } while GC.latest_gc_info(:state) == :marking
puts "allocation finished the marking"
