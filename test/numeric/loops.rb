# times, upto, downto and step, with blocks and as enumerators.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

def collect(number, name, *, **)
  values = []
  number.public_send(name, *, **) { |value| values << value }
  values
end

p collect(3, :times), collect(-1, :times), collect(1, :upto, 3.5), collect(2, :downto, -1)
p collect((2**62) - 2, :upto, 2**62), collect((2**62) - 3, :step, (2**62) - 1, 2)
p collect(1, :step, 10, 4), collect(10, :step, 1, -4), collect(1, :step, by: 2, to: 5), collect(1, :step, 3)
p collect(0.1, :step, 0.3, 0.1), collect(1, :step, 2, 0.5), collect(1.0, :step, 0, -Float::INFINITY)
p 3.times.size, 5.upto(1).size, 5.downto(1).size, 1.step(10, 3).size, 1.step(by: 2).first(3), 1.step.size
p 1.step(10, 3), 1.step(by: 2, to: 5), 3.times, 1.upto(3)
puts(failure { collect(1, :step, 5, 0) })
puts(failure { collect(1, :step, 5, to: 6) })
puts(failure { collect(1, :upto, "5") })
