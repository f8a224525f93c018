require "expect"
require "pty"

[{}, { umask: 0o22 }].each do |options|
  script = 'test -t 0 && printf "$GREETING> " >/dev/tty; read name; echo "got $name."; exit 3'
  reader, writer, pid = PTY.spawn({ "GREETING" => "name" }, "sh", "-c", script, **options)
  p reader.expect("> "), PTY.check(pid), reader.expect("never", 0.001)
  writer.puts "Ada"
  p reader.expect(/got (\w+)\./)
  begin
    loop { PTY.check(pid, true) || sleep(0.001) }
  rescue PTY::ChildExited => e
    p e.status.exitstatus
  end
end

ends = PTY.open do |master, slave|
  slave.puts "line"
  p master.gets, slave.tty?
  [master, slave]
end
p ends.map(&:closed?)
