# Running loops are entered by on-stack replacement, and left again when a guess fails.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

total = 0
outer = 0
while outer < 4
  inner = 0
  while inner < 2000
    late = inner * 0.5 if outer == 2
    total += outer == 3 && inner == 1500 ? MAX : inner
    inner += 1
  end
  p [outer, total, late]
  outer += 1
end

def under_iterators
  sum = 0
  3.times { |round| (1..2000).each { |n| sum += round == 2 && n == 1000 ? 0.5 : n } }
  sum
end
p under_iterators

def leaves_by(how)
  turns = 0
  while (turns += 1) < 5000
    next if turns < 4000
    raise "at #{turns}" if how == :raise
    return turns if how == :return

    [1].each { return -turns } if how == :block
    break
  end
  :broke
rescue RuntimeError => e
  e.message
ensure
  p turns
end
%i[raise return block break].each { p leaves_by(it) }
