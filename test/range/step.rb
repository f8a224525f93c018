# Stepping by integers, by floats without drift, by succ and by +.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

def stepped(range, *stride)
  seen = []
  range.step(*stride) { seen << _1 }
  seen
end

p stepped(1..7, 3), stepped(1...7, 3), stepped(7..1, -3), stepped(1..3, -1), stepped(1..3), stepped((2**64)..((2**64) + 2), 2)
p stepped(1.0..2.0, 0.5), stepped(0..0.3, 0.1), stepped(1.0...2.0, 0.5), stepped(1..2, Float::INFINITY)
p stepped("a".."e", 2), stepped("a".."aaa", "a"), (1..).step(5).first(2), ((1..10) % 4).to_a, (1..10).step(3).size
attempt { stepped(1..2, 0) }
attempt { stepped(..2, 1) }
attempt { stepped([1]..[2]) }
sequence = (1...10).step(3)
p sequence, [sequence.begin, sequence.end, sequence.step, sequence.last, sequence.last(2), sequence.next, sequence.size]
p sequence == (1...10) % 3, (0.0..1).step(0.25).map { _1 * 4 }
