# So that it can stand in for Thread.new.
p Fiber.new(1, 2) { |*given| given }.resume, Fiber.new({ blocking: true }) { 1 }.blocking?
begin
  Fiber.new(1, blocking: true) { 1 }
rescue ArgumentError => e
  p e
end
