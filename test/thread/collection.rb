# What only a waiting thread's stack refers to survives other threads' collections.
require_relative "../support/attempt"

gate = Queue.new
threads = Array.new(4) do |n|
  Thread.new do
    kept = ["thread #{n}"]
    3.times { |round| kept << Fiber.new { text = "round #{round}"; gate.pop; text }.resume }
    kept
  end
end
12.times do |turn|
  threads.each { settled(_1) }
  GC.start(full_mark: turn.even?)
  Array.new(50) { "litter #{_1}" }
  gate << true
  Thread.pass until gate.empty?
end
p threads.map(&:value)
