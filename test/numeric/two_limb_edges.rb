# Around 64 and 128 bits, each operation must agree with the same one done on numbers too long for any shortcut.
SCALE = 1 << 256
edges = [0, 1, 7, *[62, 63, 64, 127, 128].flat_map { |bits| [(2**bits) - 1, 2**bits, (2**bits) + 1] }]
edges += edges.map(&:-@)
wrong = edges.product(edges).reject do |a, b|
  long_a = a * SCALE
  long_b = b * SCALE
  %i[+ - & | ^].all? { |name| a.send(name, b).eql?(long_a.send(name, long_b) >> 256) } &&
    (a * b).eql?((long_a * long_b) >> 512) &&
    (b.zero? || ((a / b).eql?(long_a / long_b) && (a % b).eql?((long_a % long_b) >> 256)))
end
p wrong
p(edges.product([0, 1, 63, 64, 65, 127, 128]).reject { |a, n| (a << n) == a * (2**n) && (a >> n) == a / (2**n) })
p edges.first(9).map(&:bit_length), ((2**64) + 10).digits.first(4)
