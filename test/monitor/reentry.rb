require "monitor"

monitor = Monitor.new
p(monitor.synchronize { monitor.synchronize { [monitor.mon_owned?, Thread.new { monitor.try_enter }.value] } })
p monitor.try_enter, monitor.try_enter, monitor.exit, monitor.mon_locked?, monitor.exit, monitor.mon_locked?
catch(:out) { monitor.synchronize { throw :out } }
begin
  monitor.exit
rescue ThreadError => e
  p e
end

# A thread that ends inside leaves no depth behind.
Thread.new { 2.times { monitor.enter } }.join
monitor.synchronize { nil }
p monitor.mon_locked?

# test: flags --disable-gems
