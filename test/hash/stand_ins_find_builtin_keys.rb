# Built-in keys are hashed without a call, and must still be found by a key whose `hash` method is called.
StandIn = Struct.new(:original) do
  def hash = original.hash
  def eql?(other) = original.eql?(other)
end

keys = ["text", :symbol, 7, 2**70, 1.5, 1e300, nil, true]
hash = keys.each_with_index.to_h
p(keys.map { |key| hash[StandIn.new(key)] })

subclassed = Class.new(String).new("text")
extended = (+"text").extend(Comparable)
p hash[subclassed], hash[extended], { subclassed => 1 }["text"], { extended => 1 }["text"]
