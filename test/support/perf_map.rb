# frozen_string_literal: true

require "fileutils"

# The file that --jit-perf writes.
module PerfMap
  # The range of addresses and the name on each line. The file is removed.
  def self.take(pid)
    path = "/tmp/perf-#{pid}.map"
    File.readlines(path, chomp: true).map do |line|
      start, size, name = line.split(" ", 3)
      [start.hex...(start.hex + size.hex), name]
    end
  ensure
    FileUtils.rm_f(path)
  end
end
