# frozen_string_literal: true

# Prints the process's peak resident memory as it exits. A forked child prints nothing.
first_pid = Process.pid
at_exit do
  peak = File.read("/proc/self/status").lines.find { |line| line.start_with?("VmHWM:") }
  puts "peak kilobytes: #{peak.split[1]}" if Process.pid == first_pid
end
