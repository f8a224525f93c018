# Each directive packs as CRuby's does, and unpacks to what went in.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

{
  "cCs>S<l>Nnvq<Q>" => [-1, 257, -2, 2, -3, 4, 5, 6, -7, (2**64) - 1], "egEG" => [1.5, -2.25, 0.1, 1e300],
  "U*" => [65, 0xe9, 0x20ac, 0x1f600], "w3" => [1, 300, 2**70], "a3A3Z3Z*" => %w[a b cdef g], "B*b4H*h3" => %w[101 1 4a6 f0a],
  "m" => ["x" * 50], "m0" => ["ab"], "u" => ["hello"], "M" => ["é = \n#{"y" * 80}"], "Cx2C X C @6 # note\n" => [1, 2, 3]
}.each do |format, items|
  packed = items.pack(format)
  p packed, packed.encoding
  attempt { packed.unpack(format) }
end
p [1].pack("C", buffer: +"a"), "\1\2\3".unpack("nn"), "\1\2\3".unpack1("C", offset: 2)
"\1\2".unpack("C*") { p _1 }
attempt { [].pack("C") }
attempt { [1].pack("y") }
attempt { [1].pack("a!") }
attempt { ["1"].pack("d") }
attempt { [-1].pack("U") }
attempt { "YQ".unpack("m0") }
attempt { "\xe2\x82".unpack("U") }
attempt { "a".unpack("x2") }
p [65, 66].pack("UC").encoding, ["abcde\t\n"].pack("M5"), "F".unpack("u"), ["HZ"].pack("H*")
p "a=41".unpack1("M").encoding
