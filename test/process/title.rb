# test: not-emulated qemu makes /proc/self/cmdline up from the arguments that it was given
Process.setproctitle("renamed")
p File.read("/proc/self/cmdline").split("\0").first, ENV.key?("PATH")
