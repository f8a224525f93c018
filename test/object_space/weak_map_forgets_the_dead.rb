# test: long 50
map = ObjectSpace::WeakMap.new
kept = Array.new(5) { |i| "kept #{i}" }
kept.each { |text| map[text] = text }
map[false] = nil
4.times { GC.start }
200.times { |i| map[Object.new] = i }
200.times { |i| map[i] = Object.new }
GC.start(full_mark: false)
GC.start
p map.size < 20, map.keys.grep(String), map.key?(false), map["kept 0"], map[kept[0]]
p map.delete(kept[0]), map.delete(kept[0]) { |key| "no #{key}" }

visited = 0
map.each_key do
  visited += 1
  map.keys.each { |key| map.delete(key) }
end
p visited, map.size
