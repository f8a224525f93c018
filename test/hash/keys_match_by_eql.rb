# Numbers match within their class, strings by their text, and other keys by `hash` and `eql?`.
keys = [1, 1.0, 2**70, 1e300, 0.0, "text", :text, nil, [1, "a"], { a: 1 }]
probes = [1, 1.0, 2**70, "1e300".to_f, -0.0, +"text", :text, nil, [1, "a"], { a: 1 }, 2.0**70, Float::NAN]
[0, 20].each do |padding|
  hash = (100...(100 + padding)).to_h { |i| [i, i] }
  keys.each_with_index { |key, i| hash[key] = i }
  p(probes.map { |probe| hash[probe] })
end

key = +"mutable"
hash = { key => 1 }
key << "!"
p hash, hash.keys[0].frozen?

list = [1]
hash = (1..20).to_h { |i| [i, i] }.merge(list => :found)
list << 2
p hash.rehash[[1, 2]]

by_identity = {}.compare_by_identity
by_identity[key] = 1
by_identity[key.dup] = 2
p by_identity.size, by_identity[key], by_identity.keys[0].equal?(key), by_identity.select { true }.compare_by_identity?
