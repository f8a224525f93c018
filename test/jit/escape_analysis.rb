# frozen_string_literal: true

# Objects that compiled code never made appear, whole and with their identity, when a guess fails.
class Pair
  attr_accessor :left, :right

  def initialize(left, right)
    @left = left
    @right = right
  end

  def +(other) = Pair.new(left + other.left, right + other.right)
  def inspect = "(#{left.inspect}, #{right.inspect})"
end

def late(last, usual = 1) = Array.new(600) { |n| yield(n == 599 ? last : usual) }.last(2)

def aliased(step)
  pair = Pair.new(1, 2)
  same = pair
  pair.left += step
  same.right += 10
  pair.left + pair.right
end
p late(2**70) { aliased(it) }

def cyclic(step)
  first = Pair.new(0, nil)
  second = Pair.new(first, [first, 1.5, "text"])
  first.right = second
  step += 1
  step.is_a?(Float) ? [first.right.left.equal?(first), second.right[0].equal?(first), second.right.drop(1)] : step
end
p late(0.5) { cyclic(it) }

def summed(steps)
  total = Pair.new(0.0, 0)
  i = 0
  while i < steps.size
    total += Pair.new(0.25, steps[i])
    i += 1
  end
  [total.left, total.right]
end
p late([1, 2, 2**64, 4], [1, 2, 3, 4]) { summed(it) }

def seen_next_turn(limit)
  i = 0
  while i < 3
    return binding.local_variable_get(:pair) if i == limit

    pair = Pair.new(i, i * 0.5)
    i += pair.left - i + 1
  end
end
p late(2, 9) { seen_next_turn(it) }, late(0, 9) { seen_next_turn(it) }

def kept_apart(choice, step)
  first = Pair.new(1, 1)
  chosen = choice ? first : Pair.new(2, 2)
  chosen.left += step
  [first.left, chosen.left]
end
p Array.new(600) { kept_apart(it.odd?, 5) }.last(2)

def swapped(turns)
  a = Pair.new(0, 0)
  b = a
  while turns.positive?
    b = a
    a = Pair.new(b.left + 1, b.left)
    b.left = -1
    turns -= 1
  end
  [a.left, a.right, b.left, a.equal?(b)]
end
p late(0, 3) { swapped(it) }

def counted(step)
  count = 0
  bump = ->(by) { count += by }
  bump.call(1)
  bump.call(step)
  step.is_a?(Float) ? [bump.call(1), count, bump.lambda?] : count
end
p late(0.5) { counted(it) }

def split(number)
  quotient, remainder = number.divmod(7)
  low, high = [quotient, remainder].minmax
  [[low, high].max, (low..high).size]
end
p late(2**65, 30) { split(it) }

def edited(step)
  text = +"ab"
  list = [text, step + 1]
  text << "c" if step.is_a?(Float)
  list[0] == "ab" ? list[1] : list
end
p late(0.5) { edited(it) }

def raising(step)
  pair = Pair.new(1, 2)
  pair.left = 3
  Integer(step)
rescue ArgumentError
  pair
end
p late("x", "1") { raising(it) }, Array.new(600) { raising(it.odd? ? "x" : "2") }.last(2)
