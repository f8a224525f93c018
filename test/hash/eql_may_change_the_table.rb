# A key's `eql?` that grows or empties the table makes the search start again.
class Meddler
  attr_reader :name

  def initialize(name, &action)
    @name = name
    @action = action
  end

  def hash = 7

  def eql?(other)
    action = @action
    @action = nil
    action&.call
    name == other.name
  end
end

table = { Meddler.new(:a) => 1, Meddler.new(:b) => 2 }
p table[Meddler.new(:b) { 50.times { |i| table[i] = i } }]
p table.size
p table[Meddler.new(:b) { table.clear }]
p table.size
