GC.start
GC.disable
before = ObjectSpace.count_objects
patterns = Array.new(50) { |i| Regexp.new("a#{i}") }
after = ObjectSpace.count_objects({ other: 5 })
p after[:T_REGEXP] - before.fetch(:T_REGEXP, 0), after[:other]
p after.sum { |key, count| key == :TOTAL ? 0 : count } == after[:TOTAL]

[nil, true, false, -7, 2**61, 1.5, 2**80, :name, patterns, Object].each do |object|
  print ObjectSpace._id2ref(object.object_id).equal?(object), " "
end
begin
  ObjectSpace._id2ref(1 << 60)
rescue RangeError => e
  puts e.message
end
