# Enumerable: sorting, and finding the least and the greatest. A `direction` is -1 for the least and 1 for the greatest.

# -1, 0 or 1, by the block if there is one.
def Primitive.order_by_block(item, other)
  block_given? ? Primitive.comparison_sign(yield(item, other), item, other) : Primitive.compare(item, other)
end

def Primitive.extreme_count(count)
  count = Primitive.to_index(count)
  raise ArgumentError, "negative size (#{count})" if count < 0

  count
end

def Primitive.from_extreme(sorted, direction, count)
  Primitive.array_take(direction > 0 ? Primitive.array_reverse!(sorted) : sorted, count)
end

# Sorts and thins the candidates whenever there are too many. The worst survivor then turns most items away.
def Primitive.extremes(source, direction, count, &)
  kept = []
  return kept if count == 0

  is_thinned = false
  Primitive.each_item(source) do |item|
    next if is_thinned && Primitive.order_by_block(item, Primitive.array_at(kept, count - 1), &) != direction
    next if Primitive.array_size(Primitive.array_push(kept, item)) < (count * 4) + 16

    kept = Primitive.from_extreme(Primitive.array_sort(kept, &), direction, count)
    is_thinned = true
  end
  Primitive.from_extreme(Primitive.array_sort(kept, &), direction, count)
end

def Primitive.extreme(source, direction, count, &)
  return Primitive.extremes(source, direction, Primitive.extreme_count(count), &) unless Primitive.same?(count, nil)

  Primitive.fold(source, nil, true) { |best, item| Primitive.order_by_block(item, best, &) == direction ? item : best }
end

def Primitive.sort_by(source)
  items = []
  keys = []
  Primitive.each_item(source) do |item|
    Primitive.array_push(keys, yield(item))
    Primitive.array_push(items, item)
  end
  Primitive.array_sort_by(items, keys)
end

def Primitive.extreme_by(source, direction, count, &)
  unless Primitive.same?(count, nil)
    count = Primitive.extreme_count(count)
    return Primitive.from_extreme(Primitive.sort_by(source, &), direction, count)
  end
  best = best_key = has_best = nil
  Primitive.each_item(source) do |item|
    key = yield item
    next if has_best && Primitive.compare(key, best_key) != direction

    best = item
    best_key = key
    has_best = true
  end
  best
end

def Primitive.both_extremes(source, &)
  least = greatest = has_any = nil
  Primitive.each_item(source) do |item|
    least = item if !has_any || Primitive.order_by_block(item, least, &) < 0
    greatest = item if !has_any || Primitive.order_by_block(item, greatest, &) > 0
    has_any = true
  end
  [least, greatest]
end

module Enumerable
  def sort(&) = Primitive.array_sort(Primitive.items_of(self), &)
  def sort_by(&) = block_given? ? Primitive.sort_by(self, &) : Primitive.sized_enum(self, :sort_by)
  def min(count = nil, &) = Primitive.extreme(self, -1, count, &)
  def max(count = nil, &) = Primitive.extreme(self, 1, count, &)
  def minmax(&) = Primitive.both_extremes(self, &)

  def min_by(count = nil, &)
    block_given? ? Primitive.extreme_by(self, -1, count, &) : Primitive.sized_enum(self, :min_by, *[count].compact)
  end

  def max_by(count = nil, &)
    block_given? ? Primitive.extreme_by(self, 1, count, &) : Primitive.sized_enum(self, :max_by, *[count].compact)
  end

  def minmax_by
    return Primitive.sized_enum(self, :minmax_by) unless block_given?

    least = greatest = nil
    Primitive.each_item(self) do |item|
      keyed = [yield(item), item]
      least = keyed if !least || Primitive.compare(keyed.first, least.first) < 0
      greatest = keyed if !greatest || Primitive.compare(keyed.first, greatest.first) > 0
    end
    [least&.last, greatest&.last]
  end
end
