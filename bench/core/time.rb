# frozen_string_literal: true

require "core_cases"

CoreCases.run("Time", <<~CASES) do |size|
  seconds.count { Time.now.to_f > 0 }
  seconds.count { Process.clock_gettime(Process::CLOCK_MONOTONIC) > 0 }
  seconds.sum { |n| Time.at(n).utc.year }
  seconds.sum { |n| Time.utc(2020, 1 + (n % 12), 3).to_i }
  times.sum { |t| (t + 60) - t }
  times.map { |t| t.strftime("%Y-%m-%d %H:%M:%S") }
  times.sort.map(&:to_i)
CASES
  list = integers(size / 4).map { |n| n * 100_003 }
  { seconds: list, times: list.map { |n| Time.at(n).utc } }
end
