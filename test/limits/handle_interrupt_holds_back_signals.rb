%i[INT TERM].each do |signal|
  Thread.handle_interrupt(SignalException => :never) do
    Process.kill(signal, Process.pid)
    sleep 0.01 until Thread.pending_interrupt?
    puts "finished"
  end
rescue SignalException => e
  p e.signo
end
