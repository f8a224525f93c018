# Each value's bytes, and what loading them gives.
Point = Struct.new(:x, :y)
Size = Data.define(:width)
class Stack < Array; end

values = [nil, true, 0, 122, 123, -123, -124, 65_536, -(2**30), 2**30, -(2**70), 1.5, 100.0, 1e-4, 1e-5, -0.0,
          -Float::INFINITY, :a, :é, "é", "a".b, "a".encode("UTF-16LE"), /é/i, [1, [2]], Stack[1], { a: 1 }, Hash.new(0),
          { a: 1 }.compare_by_identity, 1...3, 1 / 3r, 1 + 2i, Point.new(1, 2), Size.new(3), Set[1], File::Stat, Kernel,
          Encoding::UTF_8, KeyError.new("gone", key: 1), Time.utc(1800), Time.at(1 / 3r).utc,
          Time.at(1, 234_567_891, :nsec, in: "+09:00")]
values.each do |value|
  bytes = Marshal.dump(value)
  copy = Marshal.load(bytes)
  puts "#{bytes.byteslice(2..).inspect} #{copy.inspect.dump} #{copy == value} #{copy.frozen?}"
end

[0, 5, 312].each do |draws|
  random = Random.new(7)
  draws.times { random.rand }
  bytes = Marshal.dump(random)
  p [bytes.sum, Marshal.load(bytes).bytes(3000) == random.bytes(3000)]
end
