def time_grows?
  before = GC.total_time
  GC.start
  GC.total_time > before
end

p GC.measure_total_time, time_grows?
GC.measure_total_time = false
p GC.measure_total_time, time_grows?
GC.measure_total_time = true
p time_grows?
