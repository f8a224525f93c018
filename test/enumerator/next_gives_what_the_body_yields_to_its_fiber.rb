steps = Enumerator.new do |yielder|
  Fiber.yield
  Fiber.yield(1)
  yielder << 2
  :done
end
p(loop { p steps.next })
