# A deduplicated String is shared while it is in use, and collected afterwards.
# test: long
kept = Array.new(500) { |number| -"kept #{number}" }
30_000.times { |number| -"dropped #{number}" }
GC.start
p kept.each_with_index.all? { |text, number| text.equal?(-"kept #{number}") }
p ObjectSpace.each_object(String).count { |text| text.start_with?("dropped ") } < 10_000
p kept[1].equal?(-"kept 1".b)
