# Handlers run on the main thread, whichever thread is busy, and may not take locks.
require_relative "../support/attempt"

seen = Queue.new
trap(:USR1) { seen << [Thread.current == Thread.main, (Mutex.new.lock rescue $!.message)] }
stop = false
spinner = Thread.new { Process.kill(:USR1, Process.pid); nil until stop }
p seen.pop
stop = true
spinner.join
