# Fiber storage is inherited, thread locals are per fiber, and a lock belongs to one fiber.
Fiber[:request] = 1
Thread.current[:local] = 2
lock = Mutex.new
fiber = Fiber.new do |first|
  p [first, Fiber[:request], Thread.current[:local], lock.owned?]
  Fiber[:request] = 3
  Fiber.yield 4
rescue IOError => e
  e.message
end
p lock.synchronize { fiber.resume(0) }, Fiber[:request], lock.locked?
p fiber.alive?, fiber.raise(IOError, "stop"), fiber.alive?
puts((lock.synchronize { lock.lock } rescue $!.message))
