# A large table is copied with its index, and a key that comes and goes takes its old slot back.
original = (1..100).to_h { |n| [n, n.to_s] }
copy = original.dup
copy[101] = "new"
copy.delete(1)
p original.size, original[1], original[101], copy[101], copy[100], copy.first
p original.replace(original).size, { a: 1 }.replace(original).key?(:a), copy.dup.keys == copy.keys
10_000.times { |n| copy.delete(50) && (copy[50] = n) }
p copy.size, copy[50], copy.keys.last, (2..101).all? { |n| copy.key?(n) }
p original.merge((90..200).to_h { |n| [n, n] }).values_at(89, 90, 200)

words = Array.new(40) { |n| "w#{n % 20}" }
p words.uniq.size, words.uniq.first.equal?(words.first), words.tally.keys.first.frozen?, words.tally["w3"]
