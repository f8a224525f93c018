# Math's functions take any real number, and raise outside their domains.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

p Math.sqrt(16), Math.cbrt(27), Math.hypot(3, 4), Math.log(8, 2), Math.log2(2**2000), Math.log10(1000), Math.log(0)
p Math.sin(0), Math.atan2(0, -1), Math.gamma(6), Math.frexp(8), Math.ldexp(0.5, 4), Math.lgamma(1)
puts(failure { Math.sqrt(-1) })
puts(failure { Math.acos(2) })
puts(failure { Math.sqrt("4") })
