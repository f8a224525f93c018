# Keys of each short size that differ in just one byte, looked up by equal Strings in other encodings.
keys = (0..20).flat_map { |size| ["a" * size, *Array.new(size) { |at| ("a" * size).tap { it[at] = "b" } }] }
table = keys.each_with_index.to_h
p table.size == keys.size, keys.map(&:hash).uniq.size == keys.size
p(keys.each_with_index.all? { |key, index| table[key.b] == index && table[key.encode("US-ASCII")] == index })
p({ "é" => 1 }["é".b], { "é" => 1 }[+"é"])
