print "printed once\n"
pid = fork do
  at_exit { puts "child ends" }
  exit 7
end
p Process.wait(pid) == pid, $?.exitstatus, $?.pid == pid

pid = fork || exec("echo", "replaced")
p Process.wait2(pid).last.success?

pid = spawn("sleep", "30")
Process.kill("KILL", pid)
Process.wait(pid)
p $?.termsig, $?.success?, $?.to_s.sub(pid.to_s, "N"), Process.waitall
