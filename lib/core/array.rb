# Array's methods that yield. A block may resize the array, so every loop reads the size on each turn.
# None of the hot ones contains a block, which would move its locals to the heap.

# The index of the first item for which the block's truth is `wanted`, or nil.
def Primitive.array_find(array, wanted)
  i = 0
  while i < Primitive.array_size(array)
    return i if Primitive.same?(yield(Primitive.array_at(array, i)) ? true : false, wanted)

    i += 1
  end
  nil
end

# Yields each item and its index, from the last. After the array shrinks, it goes on from the new end.
def Primitive.array_each_backward(array)
  i = Primitive.array_size(array)
  while (i -= 1) >= 0
    yield Primitive.array_at(array, i), i
    i = Primitive.array_size(array) if i > Primitive.array_size(array)
  end
  nil
end

def Primitive.array_each_item(array)
  i = 0
  while i < Primitive.array_size(array)
    yield Primitive.array_at(array, i)
    i += 1
  end
end

def Primitive.array_each_with_index(array)
  i = 0
  while i < Primitive.array_size(array)
    yield Primitive.array_at(array, i), i
    i += 1
  end
end

# Whether the pattern, or else the item itself, has the truth `wanted` for some item.
def Primitive.array_has_match?(array, wanted, pattern, no_pattern)
  Primitive.warn_block_unused if block_given?
  Primitive.array_find(array, wanted) { |item| no_pattern ? item : pattern === item } ? true : false
end

# Keeps the items for which the block's truth is `wanted`, and returns whether any went.
def Primitive.array_keep(array, wanted)
  kept = i = 0
  Primitive.check_not_frozen(array)
  while i < Primitive.array_size(array)
    item = Primitive.array_at(array, i)
    if Primitive.same?(yield(item) ? true : false, wanted)
      Primitive.array_store(array, kept, item) if kept < i
      kept += 1
    end
    i += 1
  end
  kept < i
ensure
  Primitive.array_remove(array, kept, i)
end

def Primitive.array_fill_by_block(array, from, length)
  i, limit = Primitive.array_extent_to_fill(array, from, length)
  while i < limit
    item = yield i
    break if i >= Primitive.array_size(array)

    Primitive.array_store(array, i, item)
    i += 1
  end
  array
end

def Primitive.array_uniq_by(array)
  seen = {}
  items = []
  Primitive.array_each_item(array) do |item|
    Primitive.array_push(items, item) if Primitive.first_sight?(seen, yield(item))
  end
  items
end

# What zip pairs with an array of `size` items.
def Primitive.zip_column(other, size)
  Primitive.array_try_convert(other) || Primitive.check_zippable(other) || Primitive.first_items(other, size)
end

class Array
  def initialize(size = (no_size = true; 0), item = (no_item = true; nil))
    return self if no_item && !Primitive.fixnum?(size) && Primitive.array_adopt?(self, size)

    Primitive.warn_block_unused if no_size && block_given? && $VERBOSE
    return Primitive.array_initialize(self, size, item) if no_size || !block_given?

    size = Primitive.array_prepare(self, size)
    Primitive.warn_default_unused unless no_item
    i = 0
    while i < size
      Primitive.array_push(self, yield(i))
      i += 1
    end
    self
  end

  def each
    return Primitive.sized_enum(self, :each) unless block_given?

    i = 0
    while i < Primitive.array_size(self)
      yield Primitive.array_at(self, i)
      i += 1
    end
    self
  end

  def each_index
    return Primitive.sized_enum(self, :each_index) unless block_given?

    i = 0
    while i < Primitive.array_size(self)
      yield i
      i += 1
    end
    self
  end

  def reverse_each
    return Primitive.sized_enum(self, :reverse_each) unless block_given?

    i = Primitive.array_size(self)
    while (i -= 1) >= 0
      yield Primitive.array_at(self, i)
      i = Primitive.array_size(self) if i > Primitive.array_size(self)
    end
    self
  end

  def cycle(times = (no_times = true; nil), &)
    return no_times ? Primitive.cycle_enum(self) : Primitive.cycle_enum(self, times) unless block_given?

    times = Primitive.to_index(times) unless Primitive.same?(times, nil)
    Primitive.array_each_item(self, &) while Primitive.array_size(self) > 0 && (!times || (times -= 1) >= 0)
  end

  def map
    return Primitive.sized_enum(self, :map) unless block_given?

    results = Primitive.array_sized_like(self)
    i = 0
    while i < Primitive.array_size(self)
      Primitive.array_push(results, yield(Primitive.array_at(self, i)))
      i += 1
    end
    results
  end
  alias collect map

  def map!
    return Primitive.sized_enum(self, :map!) unless block_given?

    Primitive.check_not_frozen(self)
    i = 0
    while i < Primitive.array_size(self)
      Primitive.array_store(self, i, yield(Primitive.array_at(self, i)))
      i += 1
    end
    self
  end
  alias collect! map!

  def select
    return Primitive.sized_enum(self, :select) unless block_given?

    items = []
    i = 0
    while i < Primitive.array_size(self)
      item = Primitive.array_at(self, i)
      Primitive.array_push(items, item) if yield item
      i += 1
    end
    items
  end
  alias filter select

  def reject
    return Primitive.sized_enum(self, :reject) unless block_given?

    items = []
    i = 0
    while i < Primitive.array_size(self)
      item = Primitive.array_at(self, i)
      Primitive.array_push(items, item) unless yield item
      i += 1
    end
    items
  end

  def select!(&)
    return Primitive.sized_enum(self, :select!) unless block_given?

    self if Primitive.array_keep(self, true, &)
  end
  alias filter! select!

  def reject!(&)
    return Primitive.sized_enum(self, :reject!) unless block_given?

    self if Primitive.array_keep(self, false, &)
  end

  def keep_if(&)
    return Primitive.sized_enum(self, :keep_if) unless block_given?

    Primitive.array_keep(self, true, &)
    self
  end

  def delete_if(&)
    return Primitive.sized_enum(self, :delete_if) unless block_given?

    Primitive.array_keep(self, false, &)
    self
  end

  def fill(first = (no_first = true; nil), second = nil, third = (no_third = true; nil), &)
    if block_given?
      raise ArgumentError, "wrong number of arguments (given 3, expected 0..2)" unless no_third

      return Primitive.array_fill_by_block(self, first, second, &)
    end
    raise ArgumentError, "wrong number of arguments (given 0, expected 1..3)" if no_first

    Primitive.array_fill(self, first, second, third)
  end

  def uniq(&)
    block_given? && Primitive.array_size(self) > 1 ? Primitive.array_uniq_by(self, &) : Primitive.array_uniq(self)
  end

  def uniq!(&)
    Primitive.check_not_frozen(self)
    return if Primitive.array_size(self) < 2

    items = block_given? ? Primitive.array_uniq_by(self, &) : Primitive.array_uniq(self)
    Primitive.array_replace(self, items) if Primitive.array_size(items) < Primitive.array_size(self)
  end

  def sort_by!(&)
    return Primitive.sized_enum(self, :sort_by!) unless block_given?

    Primitive.check_not_frozen(self)
    return self if Primitive.array_size(self) < 2

    Primitive.array_replace(self, Primitive.sort_by(self, &))
  end

  def to_h
    hash = Primitive.hash_reserve({}, Primitive.array_size(self))
    i = 0
    while i < Primitive.array_size(self)
      item = Primitive.array_at(self, i)
      Primitive.store_pair(hash, block_given? ? yield(item) : item, i)
      i += 1
    end
    hash
  end

  def zip(*others)
    columns = others.map { |other| Primitive.zip_column(other, Primitive.array_size(self)) }
    rows = Primitive.array_sized_like(self) unless block_given?
    i = 0
    while i < Primitive.array_size(self)
      row = Primitive.array_zip_row(Primitive.array_at(self, i), columns, i)
      rows ? Primitive.array_push(rows, row) : yield(row)
      i += 1
    end
    rows
  end

  def sum(total = 0)
    return Primitive.array_sum(self, total) unless block_given?

    rest = nil # Takes over at the first term that is not a fixnum.
    i = 0
    while i < Primitive.array_size(self)
      term = yield Primitive.array_at(self, i)
      if !rest && Primitive.fixnum?(term) && Primitive.fixnum?(total)
        total += term
      else
        rest = Primitive.sum_add(rest || Primitive.sum_start(total), term)
      end
      i += 1
    end
    rest ? Primitive.sum_result(rest) : total
  end
end
