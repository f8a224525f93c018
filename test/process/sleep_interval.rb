# Any object with divmod is a time interval.
Interval = Struct.new(:parts) do
  def divmod(_unit) = parts
end

start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
sleep Interval.new([0, 0.02])
p Process.clock_gettime(Process::CLOCK_MONOTONIC) - start >= 0.02

[Interval.new([-1, 0.5]), Interval.new(nil), Object.new, "2"].each do |interval|
  sleep interval
rescue ArgumentError, TypeError => e
  p e
end
