# frozen_string_literal: true

module Process
  Tms = Struct.new(:utime, :stime, :cutime, :cstime)

  module_function

  def times = Tms.new(*Primitive.cpu_times)

  def waitall
    finished = []
    loop { finished << Process.wait2 }
  rescue Errno::ECHILD
    finished
  end
end
