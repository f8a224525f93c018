Link = Struct.new(:value, :rest)
p Link.new(1) == Link.new(1.0), Link.new(1).eql?(Link.new(1.0)), Link.new(1) == Struct.new(:value, :rest).new(1)
p({ Link.new("a", 2) => :found }[Link.new("a", 2)])
ring, other = Link.new(1), Link.new(1)
ring.rest = ring
other.rest = other
p ring, ring == other, ring.hash == other.hash
p Link.new(1, ring).eql?(ring), Link.new(1, ring).hash == ring.hash
