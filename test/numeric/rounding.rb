# Rounding to whole numbers, to decimal places and to powers of ten.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

[0.5, 1.5, 2.5, -2.5, 0.49999999999999994, -0.2, 1e20].each do |x|
  p [x.round, x.round(half: :even), x.round(half: :down), x.floor, x.ceil, x.truncate]
end
[2.675, 5.015, -0.125, 291.39999999999998, 1234.5678].each do |x|
  p [x.round(2), x.round(2, half: :even), x.floor(1), x.ceil(1), x.truncate(1), x.round(-2), x.round(20)]
end
p 1.23456789e-20.round(22), 0.1.floor(15), -0.004.round(2), -0.00001.round(2), 5.65.round(1, half: :even)
p [25, 35, -25, (10**25) + 5].map { |n| [n.round(-1), n.round(-1, half: :even), n.floor(-1), n.ceil(-1)] }
puts(failure { Float::NAN.round })
puts(failure { 1.5.round(half: :sideways) })
