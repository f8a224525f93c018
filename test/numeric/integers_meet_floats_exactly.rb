# Comparing an Integer with a Float loses no bits, and converting one picks the nearest Float.
edge = 2**53
p edge + 1 == edge.to_f, edge + 1 > edge.to_f, edge.to_f <=> edge + 1, 10**400 < Float::INFINITY, 1 <=> Float::NAN
half = 2**27
p([half, half + 1, half * 3].map { |extra| ((2**80) + extra).to_f.to_i - (2**80) })
p 1e25.to_i, 1.eql?(1.0), (2**70).eql?(2**70)
