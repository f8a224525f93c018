# A refined core operator applies only in the scope that activates it, no matter which methods and blocks are inlined into which.
module Clock
  refine Integer do
    def +(other) = super % 12
    def to_s = "#{super}h"
  end
  refine Array do
    def [](index) = fetch(index % size)
  end
end

module Outside
  def self.add(a, b) = a + b
  def self.apply(a) = yield(a + 10)
  def self.through(a) = Inside.add(a, 10) + 100
end

module Inside
  using Clock
  def self.add(a, b) = a + b
  def self.survey(n, list)
    [
      n + 10, 11 + 11, list[n], "#{n}",
      Outside.add(n, 10),
      Outside.apply(n) { |x| x + 1 },
      n.send(:+, 10),
      [n].map(&:to_s),
      [n, 10].sum,
      20.times.count,
    ]
  end
end

LIST = %i[x y z]
seen = Hash.new(0)
30_000.times { seen[[Inside.survey(7, LIST), Outside.through(7), LIST[7], 7 + 10]] += 1 }
seen.each { |entry| p entry }
p Inside.add(7.0, 10), Inside.add(2**70, 1), Outside.add(2**70, 1)

module Clock
  refine Integer do
    def +(other) = super % 5
  end
end
p Inside.survey(7, LIST), Outside.through(7)

# test: long 500
