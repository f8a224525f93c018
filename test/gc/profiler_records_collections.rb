GC.disable
p GC::Profiler.enabled?, GC::Profiler.raw_data, GC::Profiler.result
GC.start
GC::Profiler.enable
GC.start
GC.start(full_mark: false)
records = GC::Profiler.raw_data
p(records.map { |record| record[:GC_FLAGS].values_at(:gc_by, :major_by) })
p(records.all? { |record| record[:HEAP_USE_SIZE].between?(1, record[:HEAP_TOTAL_SIZE]) })
p((GC::Profiler.total_time - records.sum { |record| record[:GC_TIME] }).abs < 1e-9)
p GC::Profiler.result.lines.drop(2).map(&:to_i)
GC::Profiler.clear
p GC::Profiler.raw_data, GC::Profiler.total_time
