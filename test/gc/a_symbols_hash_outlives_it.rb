# test: long
# A hash or an id that a program keeps, as for a cache, must not come to stand for another Symbol.
def marks(prefix) = Array.new(500) { |i| yield :"#{prefix}#{i}" }.tap { 3.times { GC.start } }

hashes = ->(symbol) { [symbol.hash, [symbol].hash, { symbol => symbol }.hash] }
first, other, again = %w[first other first].map { marks(it, &hashes) }
p first == again, first.flatten.intersect?(other.flatten)
p marks("third", &:object_id).intersect?(marks("fourth", &:object_id))

stand_in = Struct.new(:symbol) do
  def hash = symbol.hash
  def eql?(other) = symbol == other
end
p marks("key", &:itself).each_with_index.to_h[stand_in.new(:key7)]
