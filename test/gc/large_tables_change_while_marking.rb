# A long Array or Hash is marked a piece at a time, and is rescanned by cards. Moving its items meanwhile loses none.
# test: long
SIZE = 40_000
list = Array.new(SIZE) { "item #{it}" }
table = list.to_h { [it.size + it.hash, it.dup] }
keys = table.keys
random = Random.new(1)
changes = [-> { list.reverse! }, -> { list.rotate!(SIZE / 3) }, -> { list.unshift(list.pop) }, -> { list.sort! },
           -> { list.insert(5, list.delete_at(-5)) }, -> { list.concat(list.slice!(0, 20_000)) },
           -> { list.shuffle!(random:) }, -> { table.rehash }]
changes.each do |change|
  GC.start(immediate_mark: false)
  300.times do |turn|
    change.call if turn % 100 == 10
    index = random.rand(SIZE)
    list[index] = list[index].dup
    table[keys[index]] = table.delete(keys[index]).dup
    Array.new(200) { "garbage" }
  end
end
GC.start
p list.sort == Array.new(SIZE) { "item #{it}" }.sort, table.values.sort == list.sort
