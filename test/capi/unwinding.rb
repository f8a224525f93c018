require_relative "fixtures/extension"
require_extension "unwinding"

log = []
p(ensuring(log) { 1 })
show { ensuring(log) { raise "inside" } }
p log

p(rescuing { raise EOFError, "end" }, $!)
show { rescuing { raise ArgumentError, "other" } }

def returning(log) = delaying(log) { return :returned }

log = []
p delaying(log) { :plain }, delaying(log) { break :broken }, returning(log), catch { |tag| delaying(log) { throw tag, :thrown } }
show { delaying(log) { raise "raised" } }
p log

[false, true].each do |clears|
  wrapping(clears) { raise IOError, "first" }
rescue RuntimeError => e
  p e.message, e.cause
end
show { failing }
