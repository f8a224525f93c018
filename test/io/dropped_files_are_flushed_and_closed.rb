require_relative "fixtures/scratch"

# test: long 50
def leave_open(name) = File.new(name, "w").write("kept")

Process.wait(fork { leave_open("at_exit") })
p File.read("at_exit")

300.times { leave_open("collected") }
GC.start
p Dir.children("/proc/self/fd").size < 100
