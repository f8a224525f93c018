require_relative "fixtures/extension"

# It is older than its superclass's allocator.
class Plain; end
class Early < Plain; end

require_extension "wrappers"
$stdout.sync = true

# Old objects gain young references, with a barrier and without.
boxes = [Plain, Early, Embedded, Listed].flat_map { |kind| Array.new(10) { kind.new } }
swap_registered(0)
GC.start
boxes.each_with_index { |box, i| fill(box, i) }
swap_registered(7)
GC.start(full_mark: false)
Array.new(200) { "overwrites whatever was freed" * 1 }
p boxes.map { content_of(it) }.join(" "), swap_registered(8)
p through_scratch(300) == Array.new(300, &:to_s)

[Plain, Embedded].each do |kind|
  before = freed_count
  200.times { kind.new }
  2.times { GC.start }
  p freed_count - before > 150
end

p [Plain, Listed].map { Ractor.shareable?(it.new.freeze) }, Ractor.make_shareable(Listed.new).frozen?
show { Ractor.make_shareable(Plain.new.tap { def it.inspect = "a box" }) }

OTHER = Other.new
[OTHER, Time.now, nil].each { |object| show { content_of(object) } }
