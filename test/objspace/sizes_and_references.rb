# test: long 20
require "objspace"

p ObjectSpace.memsize_of(1), ObjectSpace.memsize_of("x" * 100_000).between?(100_000, 140_000)
p ObjectSpace.memsize_of(Array.new(10_000)).between?(80_000, 140_000)
holder = Object.new
holder.instance_variable_set(:@list, [1])
p ObjectSpace.reachable_objects_from(holder), ObjectSpace.reachable_objects_from({ "key" => 1.5 })

item = Object.new
inner = ObjectSpace.reachable_objects_from(Queue.new << item)
p inner.grep(Array), inner.any? { ObjectSpace.reachable_objects_from(it).include?(item) }

text = "a \"quoted\"\nline"
p ObjectSpace.dump(text)[/"value":".*line"/], ObjectSpace.dump(:name), ObjectSpace.dump(nil)
p ObjectSpace.dump_all(output: :string).include?(ObjectSpace.dump(text)[/.*?,/])
p ObjectSpace.count_objects_size.then { it[:TOTAL] * 2 == it.values.sum }
