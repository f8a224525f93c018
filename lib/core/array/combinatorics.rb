# Array's combinations, permutations and products. Each walks lists of indexes, over a copy of the items, so the
# block may do as it likes with the array.

# Yields one Array, changed each time, as each list of `length` indexes below `size` in dictionary order. Each index is
# at least `gap` more than the one before it; with no gap they are independent.
def Primitive.each_index_list(size, length, gap)
  return if length < 0 || (length > 0 && size <= (length - 1) * (gap || 0))

  indexes = Array.new(length) { |i| i * (gap || 0) }
  while true
    yield indexes
    i = length - 1
    i -= 1 while i >= 0 && Primitive.array_at(indexes, i) == size - 1 - ((length - 1 - i) * (gap || 0))
    return if i < 0

    index = Primitive.array_store(indexes, i, Primitive.array_at(indexes, i) + 1)
    index = Primitive.array_store(indexes, i, gap ? index + gap : 0) while (i += 1) < length
  end
end

# The same, for the lists in which no index comes twice. `taken` marks those that are in `indexes` already.
def Primitive.each_arrangement(indexes, taken, length, &)
  depth = Primitive.array_size(indexes)
  return yield indexes if depth == length

  i = -1
  while (i += 1) < Primitive.array_size(taken)
    next if Primitive.array_at(taken, i)

    Primitive.array_store(taken, i, true)
    Primitive.each_arrangement(Primitive.array_push(indexes, i), taken, length, &)
    Primitive.array_remove(indexes, depth, depth + 1)
    Primitive.array_store(taken, i, false)
  end
end

def Primitive.each_selection(array, length, gap)
  items = Primitive.array_copy(array)
  size = Primitive.array_size(items)
  Primitive.each_index_list(size, length, gap) { |indexes| yield Primitive.array_gather(items, indexes) }
  array
end

# Yields `row`, followed by each way of taking one item from every list that it has not reached.
def Primitive.each_product(row, lists, &)
  depth = Primitive.array_size(row)
  return yield Primitive.array_copy(row) if depth == Primitive.array_size(lists)

  list = Primitive.array_at(lists, depth)
  i = -1
  while (i += 1) < Primitive.array_size(list)
    Primitive.each_product(Primitive.array_push(row, Primitive.array_at(list, i)), lists, &)
    Primitive.array_remove(row, depth, depth + 1)
  end
end

def Primitive.arrangement_count(size, length) = length.between?(0, size) ? ((size - length + 1)..size).inject(1, :*) : 0

def Primitive.binomial(size, length)
  return 0 unless length.between?(0, size)

  (1..[length, size - length].min).inject(1) { |count, i| count * (size - i + 1) / i }
end

class Array
  def combination(count, &)
    length = Primitive.to_index(count)
    return to_enum(:combination, count) { Primitive.binomial(size, length) } unless block_given?

    Primitive.each_selection(self, length, 1, &)
  end

  def repeated_combination(count, &)
    length = Primitive.to_index(count)
    return Primitive.each_selection(self, length, 0, &) if block_given?

    to_enum(:repeated_combination, count) { length == 0 ? 1 : Primitive.binomial(size + length - 1, length) }
  end

  def repeated_permutation(count, &)
    length = Primitive.to_index(count)
    return to_enum(:repeated_permutation, count) { length < 0 ? 0 : size**length } unless block_given?

    Primitive.each_selection(self, length, nil, &)
  end

  def permutation(count = nil)
    length = Primitive.to_index(count) unless Primitive.same?(count, nil)
    unless block_given?
      return to_enum(:permutation, *[count].compact) { Primitive.arrangement_count(size, length || size) }
    end

    items = Primitive.array_copy(self)
    size = Primitive.array_size(items)
    length ||= size
    return self if length < 0 || length > size

    Primitive.each_arrangement([], Array.new(size), length) { |indexes| yield Primitive.array_gather(items, indexes) }
    self
  end

  def product(*others, &)
    lists = [self, *others].map { |list| [] + list }
    count = lists.inject(1) { |total, list| total * Primitive.array_size(list) }
    if block_given?
      Primitive.each_product([], lists, &) if count > 0
      return self
    end
    raise RangeError, "too big to product" if count.bit_length > 31

    rows = []
    Primitive.each_product([], lists) { |row| Primitive.array_push(rows, row) } if count > 0
    rows
  end
end
