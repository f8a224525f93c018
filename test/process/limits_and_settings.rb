p IO.popen(["sh", "-c", "umask; ulimit -n", { umask: 0o027, rlimit_nofile: 40 }], &:read)
p Process.getrlimit(:NOFILE) == Process.getrlimit(Process::RLIMIT_NOFILE)

begin
  spawn("true", umask: 0, chdir: "/no/such/folder")
rescue SystemCallError => e
  p e.class
end

_, kept = IO.pipe
kept.close_on_exec = false
p [false, true].map { |closes| system("test -e /proc/self/fd/#{kept.fileno}", close_others: closes) }

waiter = Process.detach(pid = spawn("exit 3"))
p waiter.pid == pid, waiter.value.exitstatus, Process::Status.wait.pid

p Process::UID.eid == Process.euid, Process::Sys.getgid == Process.gid
