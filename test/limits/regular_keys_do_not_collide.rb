# test: long
# Families of keys that defeat a hash which is linear, ignores order, or looks at only a part.
point = Struct.new(:x, :y)
{
  high_bits: ->(i) { i << 48 },
  high_limbs: ->(i) { i << 640 },
  floats: ->(i) { 2.0**(i - 500) },
  rationals: ->(i) { Rational(i, 1009) },
  complexes: ->(i) { Complex(i, i) },
  nuls: ->(i) { "\0" * i },
  middles: ->(i) { ("a" * 1000).tap { it[i] = "b" } },
  symbols: ->(i) { :"#{"a" * 40}#{i}#{"a" * 40}" },
  equal_sums: ->(i) { [i, -i] },
  twins: ->(i) { [i, i] },
  orders: ->(i) { i.digits(4).fill(0, i.digits(4).size...5) },
  pairs: ->(i) { { i => i } },
  crossed_pairs: ->(i) { { i => 5000, 5000 => i } },
  sets: ->(i) { Set[i, -i] },
  ranges: ->(i) { i..i },
  structs: ->(i) { point.new(i, i) },
  nanoseconds: ->(i) { Time.at(0, i, :nsec) },
  less_than_nanoseconds: ->(i) { Time.at(Rational(i, 10**15)) }
}.each do |name, key|
  hashes = Array.new(1000) { key.call(it).hash }
  puts "#{name}: #{hashes.uniq.size}"
end
