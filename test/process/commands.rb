require_relative "../io/fixtures/scratch"

p system("true"), system("exit 3"), $?.exitstatus, system("no-such-program"), $?.exitstatus
p `echo a   b`, `echo $((1 + 2))`, $?.success?
system({ "WORD" => "set" }, "sh", "-c", "echo $WORD; echo error >&2", %i[out err] => "log")
p File.read("log"), IO.popen(["sh", "-c", "pwd >&2", { chdir: "/", err: %i[child out] }], &:read)
IO.popen("tr a-z A-Z", "r+") do |io|
  io.puts "both ways"
  io.close_write
  p io.read
end
show_error { `no-such-program` }
show_error { system("exit 2", exception: true) }
show_error { spawn("true", unknown: 1) }
