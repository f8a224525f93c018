# test: flags --jit-wait --jit-call-threshold=5

# `called` has only ever got as far as calling a deeply nested block. Where it is inlined with another, its guard must
# fail, and the loads of that deep block's outer variables must not be moved out of the loop and ahead of the guard.
def called(divisor, &block)
  quotient = 1 / divisor
  kept = block
  kept.call(quotient)
end

def deep
  total = 0
  [1].each { [1].each { [1].each { called(1) { |quotient| total += quotient } } } }
  total
end

def shallow(divisor, turns)
  called(divisor) { |quotient| $last = quotient + turns } while (turns -= 1) >= 0
  $last
rescue ZeroDivisionError => e
  e.class
end

p Array.new(20) { deep }.uniq
p Array.new(200) { method(:shallow).call(0, it % 2) }.uniq
p Array.new(200) { method(:shallow).call(1, 3) }.uniq

# Here the block is not known, but has passed an earlier guard for being another.
def first = yield(1)
def second(divisor) = yield(1 / divisor)

def both(divisor, turns, &)
  first(&)
  second(divisor, &) while (turns -= 1) >= 0
  turns
rescue ZeroDivisionError => e
  e.class
end

def deeper
  total = 0
  [1].each { [1].each { [1].each { [1].each { second(1) { |quotient| total += quotient } } } } }
  total
end

def less_deep(divisor, turns)
  total = 0
  [1].map { method(:both).call(divisor, turns) { |quotient| total += quotient } } << total
end

p Array.new(20) { deeper }.uniq
p Array.new(200) { less_deep(0, it % 2) }.uniq
p Array.new(200) { less_deep(1, 3) }.uniq
