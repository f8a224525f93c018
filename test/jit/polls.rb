# A compiled loop with no calls in it is interrupted by a signal, and sees what the handler stored.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
@stopped = false
trap(:USR1) { @stopped = true }

def spin
  sum = 0.0
  sum += 0.5 until @stopped
  sum.class
end

parent = Process.pid
child = fork do
  sleep 0.1
  Process.kill(:USR1, parent)
end
p spin
Process.wait(child)
