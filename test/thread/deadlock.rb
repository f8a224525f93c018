# The main thread is told when no thread can ever run again.
require_relative "../support/attempt"

p Thread.new { sleep 0.005; :only_slow }.value
attempt { Thread.new { Queue.new.pop }.join }
