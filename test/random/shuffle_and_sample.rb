# Shuffling and sampling draw from the generator as CRuby does.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

items = (1..15).to_a
p items.shuffle(random: Random.new(3)), items.sample(random: Random.new(3))
[0, 2, 3, 10, 11, 99].each { |count| p items.sample(count, random: Random.new(3)) }
srand(5)
p items.dup.shuffle!, [].sample

wild = Object.new
def wild.rand(count) = count
puts(failure { items.shuffle(random: wild) })
puts(failure { items.sample(-1) })
