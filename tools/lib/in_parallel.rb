# frozen_string_literal: true

require "etc"

# Spreads work that waits for other processes over a few threads.
module InParallel
  # Like Array#map; the results keep the items' order.
  def self.map(items, jobs: Etc.nprocessors)
    queue = Queue.new
    items.each_index { |index| queue << index }
    queue.close
    results = Array.new(items.size)
    workers = Array.new(jobs) do
      Thread.new do
        Thread.current.report_on_exception = false
        while (index = queue.pop)
          results[index] = yield items[index]
        end
      end
    end
    workers.each(&:join)
    results
  end
end
