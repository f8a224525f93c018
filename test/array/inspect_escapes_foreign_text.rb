Shown = Struct.new(:text) { def inspect = text }
puts [Shown.new("é\n".encode("UTF-16LE")), Shown.new("é".b)].inspect, { key: Shown.new("a".encode("UTF-32BE")) }.inspect
