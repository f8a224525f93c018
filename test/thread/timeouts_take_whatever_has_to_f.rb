# As an ActiveSupport::Duration does, which is no Numeric.
span = Object.new
def span.to_f = 0.001

waits = [-> { Queue.new.pop(timeout: it) }, -> { (SizedQueue.new(1) << 1).push(2, timeout: it) },
         -> { Thread.new { sleep }.join(it) }, -> { Regexp.new("a", timeout: it).timeout }]
[span, "1", true, Object.new].product(waits) do |limit, wait|
  p wait.call(limit)
rescue TypeError => e
  puts e.message
end
