# handle_interrupt decides where an exception from another thread lands.
require_relative "../support/attempt"

def interrupted(timing)
  log = []
  ready = go = false
  thread = Thread.new do
    Thread.handle_interrupt(IOError => timing) do
      ready = true
      Thread.pass until go
      log << Thread.pending_interrupt?
      sleep 0.001
      log << :slept
    end
  rescue IOError
    log << :raised
  end
  Thread.pass until ready
  thread.raise(EOFError)
  go = true
  thread.value
end

p interrupted(:immediate), interrupted(:on_blocking), interrupted(:never)

gate = Queue.new
thread = settled(Thread.new { Thread.handle_interrupt(Object => :never) { p gate.pop }; p :unreached })
thread.kill
gate << :finished_first
thread.join
attempt { Thread.handle_interrupt(IOError => :later) {} }
