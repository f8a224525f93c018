# Long copies and slices share storage with their source, yet no change to one shows in another.
EDITS = [
  ->(a) { a[3] = "x" }, ->(a) { a << 1 }, ->(a) { a.pop && (a << 2) }, ->(a) { a.shift && a.unshift(3) },
  ->(a) { a.concat(a) }, ->(a) { a.clear << 4 }, ->(a) { a.insert(5, 6) }, ->(a) { a.delete_at(70) },
  ->(a) { a.fill(7) }, ->(a) { a.reverse! }, ->(a) { a.rotate!(9) }, ->(a) { a.sort_by!(&:-@) },
  ->(a) { a.map!(&:succ) }, ->(a) { a.select!(&:odd?) }, ->(a) { a.push(nil).rotate!(-1).compact! },
  ->(a) { a[2, 3] = [8] }, ->(a) { a.replace([9]) }, ->(a) { a.shuffle!(random: Random.new(1)) },
  ->(a) { a.slice!(1, 150) }, ->(a) { a[500] = 1 }, ->(a) { a.each_index { |i| a[i] = a.dup.size } }
].freeze

def fresh = Array.new(200) { it }
def relatives(array) = [array.dup, array[1..], array.drop(2), array.first(150), array.last(150), array[10, 180]]

def faults(edit)
  source = fresh
  kin = relatives(source)
  edit.call(source)
  wrong = kin == relatives(fresh) && source == fresh.tap(&edit) ? 0 : 1
  source = fresh
  relatives(source).each(&edit)
  wrong + (source == fresh ? 0 : 1)
end

p(Array.new(12) { EDITS.sum { |edit| faults(edit) } }.uniq)

rest = Array.new(100_000) { it }
total = 0
until rest.empty?
  total += rest.first
  rest = rest.drop(1)
end
p total

# test: long 100
