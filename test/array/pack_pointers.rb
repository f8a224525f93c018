# A packed pointer keeps its String alive, and only such a pointer can be unpacked.
packed = ["one" * 2, nil, "two" * 99].pack("p*")
GC.start
p packed.unpack("p*").map { |text| text&.size }, ["buffer"].pack("P").dup.unpack("P3")
[-> { "12345678".unpack("p") }, -> { packed.reverse!.unpack("@16p") }, -> { ["ab"].pack("P3") }].each do |attempt|
  attempt.call
rescue ArgumentError => e
  p e
end
