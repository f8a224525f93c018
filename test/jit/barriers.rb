# Young objects that compiled code stores in old ones survive collections.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long 37
class Holder
  attr_accessor :item
end

def fill(holders, array, keep, n)
  holders.each { it.item = [n] }
  array[n % array.size] = n * 1e300
  array << "item #{n}" if n % 50 == 0
  keep.call([n, n])
  $latest = [n]
end

spilled = Holder.new
20.times { spilled.instance_variable_set(:"@v#{it}", it) }
holders, array, kept = [Holder.new, spilled], Array.new(3000), nil
keep = proc { kept = it }
300.times do |n|
  fill(holders, array, keep, n)
  GC.start(full_mark: false) if n % 7 == 0
  raise "lost at #{n}" unless [*holders.map(&:item), kept, array[n], $latest] == [[n], [n], [n, n], n * 1e300, [n]]
end
p array.last(6)
