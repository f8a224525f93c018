# frozen_string_literal: true

module Process
  Tms = Struct.new(:utime, :stime, :cutime, :cstime)

  # The thread that Process.detach starts.
  class Waiter < Thread
    def pid = self[:pid]
  end

  module_function

  def detach(pid)
    pid = Primitive.to_index(pid)
    waiter = Waiter.start { Status.wait(pid) }
    waiter[:pid] = pid
    waiter
  end

  def times = Tms.new(*Primitive.cpu_times)

  def waitall
    finished = []
    loop { finished << Process.wait2 }
  rescue Errno::ECHILD
    finished
  end
end
