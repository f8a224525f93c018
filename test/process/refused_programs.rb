# test: not-emulated qemu's vfork shares no memory, so posix_spawn cannot tell why the kernel refused a program
# test: flags --disable-gems
require "pty"
require_relative "../io/fixtures/scratch"

File.write("script", "echo no interpreter line\n", perm: 0o755)
p `./script`
begin
  PTY.spawn("folder/absent")
rescue SystemCallError => e
  p e.class
end
