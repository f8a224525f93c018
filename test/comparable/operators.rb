# Comparable's operators, between? and clamp, all from <=>.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

Version = Class.new do
  include Comparable

  attr_reader :n

  def initialize(n) = @n = n
  def <=>(other) = other.is_a?(Version) ? (n - other.n) * 0.5 : nil
end
low, middle, high = (1..3).map { Version.new(_1) }
p [low < middle, low <= low, low > middle, high >= middle, low == Version.new(1), low == 1, middle.between?(low, high)]
p [high.clamp(low, middle).n, low.clamp(middle..).n, middle.clamp(..high).n, 5.clamp(1, 3), "b".clamp("c".."d")]
attempt { low < 1 }
attempt { low < "1" }
attempt { low.clamp(high, low) }
attempt { low.clamp(low...high) }
