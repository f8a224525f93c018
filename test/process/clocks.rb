start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
p sleep(0.02).class, Process.clock_gettime(Process::CLOCK_MONOTONIC) - start >= 0.02
p (Process.clock_gettime(Process::CLOCK_REALTIME, :second) - Time.now.to_i).abs < 5, Process.times.utime.class
[-1, "1", Float::NAN].each do |interval|
  sleep interval
rescue StandardError => e
  p e.class
end
