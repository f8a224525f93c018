def line = caller_locations(1, 1)[0].lineno
def chained = (p caller_locations(1, 1)[0].lineno; self)
public :chained

self
  .chained
  .chained
p [line,
   line, __LINE__]

begin
  [1].each do |n|
    n +
      nil
  end
rescue TypeError => e
  p e.backtrace_locations.map { [it.label, it.lineno] }
end
