p trap("USR1") { |number| puts "caught #{Signal.signame(number)}" }
Process.kill(:USR1, $$)
p trap(:SIGUSR1, "IGNORE").class, trap(:USR1, "DEFAULT")

%w[INT TERM].each do |name|
  Process.kill(name, Process.pid)
  sleep 5
rescue SignalException => e
  p [e.class, e.signo, e.message]
end

%w[NOPE SEGV].each do |name|
  trap(name) { nil }
rescue ArgumentError => e
  puts e.message
end
