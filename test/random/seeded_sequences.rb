# A seed gives the same numbers as on CRuby, for every kind of bound.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

[0, 42, -42, 2**40, 2**100].each do |seed|
  random = Random.new(seed)
  p [random.rand, random.rand(6), random.rand(2**40), random.rand(10**25), random.rand(-3..3)]
  p [random.rand(2.5), random.rand(1.0..2.0), random.rand(1.0...2.0), random.bytes(5).bytes]
end
random = Random.new(1)
700.times { random.rand(256) }
p random.dup == random, random.rand(1000), random.seed
srand(7)
p rand(100), rand, Random.rand(1..6), rand(1...1), srand
puts(failure { Random.rand(0) })
