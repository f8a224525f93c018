digits = (0..9).to_a
[(1..).step(3), (..-2).step(4), (-1...0).step(-3), (..2).step(-2), (2..8).step(-1), (10..).step(2), (11..).step(1),
 (11..).step(2), (0..10).step(2), (11..0).step(-1), (5...).step(-1), (1.0..4).step(0.5)].each do |sequence|
  p digits[sequence]
rescue RangeError, ArgumentError => e
  puts e.message
end
