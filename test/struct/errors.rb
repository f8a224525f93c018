def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

Pair = Struct.new(:a, :b)
Named = Struct.new(:a, keyword_init: true)
attempt { Pair.new(1, 2, 3) }
attempt { Pair.new[2] }
attempt { Pair.new[-3] }
attempt { Pair.new[:c] }
attempt { Pair.new(c: 1, d: 2) }
attempt { Pair.new.freeze.a = 1 }
attempt { Pair.new.freeze[0] = 1 }
attempt { Named }
attempt { Named.new(1) }
attempt { Struct.new(:a, :a) }
attempt { Struct.new("lower") }
attempt { Struct.new("Upper", :a).new(1) }
attempt { Struct.new(:a, 1) }
