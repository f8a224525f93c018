# Division rounds down, and `remainder` toward zero, at every size.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

[7, -7, 10**25, -(10**25)].product([3, -3, -(10**20) - 1]) do |a, b|
  p [a / b, a % b, a.remainder(b), a.ceildiv(b)]
end
p 7.divmod(-2.0), -7.5.divmod(2), 7.div(2.0), 7.fdiv(2), 7.fdiv(10**20), (10**400).fdiv(10**399), 1 / 0.0
p 3.pow(200, 1000), 3.pow(5, -7), 12.gcd(-18), 4.lcm(6), Integer.sqrt(10**41), 1234.digits, 7**30
puts(failure { 1 / 0 })
puts(failure { (2**70) % 0 })
puts(failure { 2**(2**64) })
