# Entries stay in insertion order as a table goes from inline to scanned to indexed, and as holes are closed.
[3, 6, 9, 40].each do |count|
  hash = {}
  count.times { |i| hash[i] = i.to_s }
  count.times { |i| hash.delete(i) if i.odd? }
  count.times { |i| hash[-i] = :again }
  p [hash.size, hash.keys.first(4), hash.keys.last(2), hash[0], hash[2], hash[1]]
end
hash = { a: 1, b: 2, c: 3 }
hash[:a] = hash.delete(:a)
p hash, hash.shift, hash.clear, hash.shift
