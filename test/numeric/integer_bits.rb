# Bit operations act on an endless two's complement.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

big = (2**80) + 5
p big & -4, -big | 0xff, big ^ -1, ~big, -big >> 3, big << -79, -1 >> 1000, 5 >> (2**70), 0 << (2**70)
p [5[0], 5[1], -1[500], big[80], -big[81], 5[-1], 0b110100[2, 3], 0b110100[2..4], 0b110100[2..]]
p [0, -1, 255, 256, -256, -257, big].map(&:bit_length)
p 6.allbits?(2), 6.anybits?(1), 6.nobits?(1)
puts(failure { 1 << (2**70) })
puts(failure { 1 & nil })
puts(failure { 1 | 1.5 })
