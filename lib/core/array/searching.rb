# Array's searches that take a block. Those by value go on to C.

# Bisects the integers in `low...high`, by what the block says of them, as bsearch does. Returns one, or nil.
def Primitive.bisect(low, high)
  found = nil
  while low < high
    middle = low + ((high - low) >> 1)
    verdict = yield middle
    side = Primitive.side_of_target(verdict)
    return middle if side == 0

    found = middle if Primitive.same?(verdict, true)
    side < 0 ? high = middle : low = middle + 1
  end
  found
end

# Where a verdict of bsearch's block puts the target: -1 for before or here, 0 for exactly here, 1 for after.
def Primitive.side_of_target(verdict)
  case verdict
  when true then -1
  when false, nil then 1
  when Numeric then Primitive.compare(verdict, 0)
  else raise TypeError, "wrong argument type #{verdict.class} (must be numeric, true, false or nil)"
  end
end

def Primitive.array_extreme_by_block(array, direction, count, &)
  return Primitive.extreme(Primitive.array_copy(array), direction, count, &) unless Primitive.same?(count, nil)

  best = Primitive.array_at(array, 0)
  i = 0
  while (i += 1) < Primitive.array_size(array)
    item = Primitive.array_at(array, i)
    best = item if Primitive.comparison_sign(yield(item, best), item, best) == direction
  end
  best
end

# C is quicker for numbers and strings, but a program's own `<=>` is best inlined.
def Primitive.array_best(array, direction)
  return Primitive.array_extreme(array, direction) unless Primitive.plain_object?(Primitive.array_at(array, 0))

  Primitive.array_extreme_by_order(array, direction)
end

def Primitive.array_extreme_by_order(array, direction)
  Primitive.array_extreme_by_block(array, direction, nil) { |item, best| item.__send__(:<=>, best) }
end

class Array
  def count(wanted = (no_item = true))
    unless no_item
      Primitive.warn_block_unused if block_given?
      return Primitive.array_count(self, wanted)
    end
    return Primitive.array_size(self) unless block_given?

    count = i = 0
    while i < Primitive.array_size(self)
      count += 1 if yield Primitive.array_at(self, i)
      i += 1
    end
    count
  end

  def any?(pattern = (no_pattern = true), &)
    return Primitive.array_has_match?(self, true, pattern, no_pattern, &) unless no_pattern && block_given?

    i = 0
    while i < Primitive.array_size(self)
      return true if yield Primitive.array_at(self, i)

      i += 1
    end
    false
  end

  def all?(pattern = (no_pattern = true), &)
    return !Primitive.array_has_match?(self, false, pattern, no_pattern, &) unless no_pattern && block_given?

    i = 0
    while i < Primitive.array_size(self)
      return false unless yield Primitive.array_at(self, i)

      i += 1
    end
    true
  end

  def none?(pattern = (no_pattern = true), &)
    return !Primitive.array_has_match?(self, true, pattern, no_pattern, &) unless no_pattern && block_given?

    !Primitive.array_find(self, true, &)
  end

  def one?(pattern = (no_pattern = true))
    Primitive.warn_block_unused if block_given? && !no_pattern
    count = 0
    Primitive.array_find(self, true) do |item|
      verdict = no_pattern ? item : pattern === item
      verdict = yield item if no_pattern && block_given?
      verdict && (count += 1) > 1
    end
    count == 1
  end

  def index(wanted = (no_item = true), &)
    return block_given? ? Primitive.array_find(self, true, &) : to_enum(:index) if no_item

    Primitive.warn_block_unused if block_given?
    Primitive.array_index(self, wanted)
  end
  alias find_index index

  def rindex(wanted = (no_item = true))
    unless no_item
      Primitive.warn_block_unused if block_given?
      return Primitive.array_rindex(self, wanted)
    end
    return to_enum(:rindex) unless block_given?

    Primitive.array_each_backward(self) { |item, i| return i if yield item }
  end

  def find(if_none = nil)
    return if_none ? to_enum(:find, if_none) : to_enum(:find) unless block_given?

    i = 0
    while i < Primitive.array_size(self)
      item = Primitive.array_at(self, i)
      return item if yield item

      i += 1
    end
    if_none&.call
  end
  alias detect find

  def rfind(if_none = nil)
    return if_none ? to_enum(:rfind, if_none) : to_enum(:rfind) unless block_given?

    Primitive.array_each_backward(self) { |item, _| return item if yield item }
    if_none&.call
  end

  def take_while(&)
    return to_enum(:take_while) unless block_given?

    Primitive.array_take(self, Primitive.array_find(self, false, &) || Primitive.array_size(self))
  end

  def drop_while(&)
    return to_enum(:drop_while) unless block_given?

    Primitive.array_drop(self, Primitive.array_find(self, false, &) || Primitive.array_size(self))
  end

  def min(count = nil, &)
    return Primitive.array_best(self, -1) if Primitive.same?(count, nil) && !block_given?

    Primitive.array_extreme_by_block(self, -1, count, &)
  end

  def max(count = nil, &)
    return Primitive.array_best(self, 1) if Primitive.same?(count, nil) && !block_given?

    Primitive.array_extreme_by_block(self, 1, count, &)
  end

  def minmax = block_given? ? super : [Primitive.array_extreme(self, -1), Primitive.array_extreme(self, 1)]

  def bsearch_index
    return to_enum(:bsearch_index) unless block_given?

    Primitive.bisect(0, Primitive.array_size(self)) { |i| yield Primitive.array_at(self, i) }
  end

  def bsearch
    return to_enum(:bsearch) unless block_given?

    index = Primitive.bisect(0, Primitive.array_size(self)) { |i| yield Primitive.array_at(self, i) }
    Primitive.array_at(self, index) if index
  end
end
