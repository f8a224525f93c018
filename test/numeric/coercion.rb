# An operand that is not an Integer or a Float is asked to coerce.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

class Metres < Numeric
  attr_reader :count

  def initialize(count)
    super()
    @count = count
  end

  def coerce(other) = [Metres.new(other), self]
  def +(other) = Metres.new(count + other.count)
  def -(other) = Metres.new(count - other.count)
  def <=>(other) = count <=> (other.is_a?(Metres) ? other.count : other)
  def to_f = count.to_f
end

p (1 + Metres.new(2)).count, (1.5 - Metres.new(2)).count, 1 < Metres.new(2), (2**70) <=> Metres.new(2)
p Metres.new(-3).abs.count, Metres.new(0).zero?, Metres.new(2.5).round, Math.sqrt(Metres.new(9))
p 1.coerce(2.5), 1.5.coerce(2), 1 <=> "1"
puts(failure { 1 + nil })
puts(failure { 1.0 * "2" })
puts(failure { 1 < "2" })
