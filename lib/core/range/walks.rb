# Walking and searching the ranges that are not between two fixnums.

def Primitive.range_enum(range, name) = range.to_enum(name) { range.size }

def Primitive.reverse_range_enum(range)
  range.to_enum(:reverse_each) do
    first = range.begin
    last = range.end
    ends_well = case first
                when nil then Integer === last
                when Integer then Numeric === last
                else !last.nil? && first.respond_to?(:succ)
                end
    raise TypeError, "can't iterate from #{last.class}" unless ends_well

    first.nil? ? Float::INFINITY : range.size
  end
end

def Primitive.check_iterable(first)
  raise TypeError, "can't iterate from #{first.class}" unless first.respond_to?(:succ)
end

# Yields `element`, then what the method `advance` makes of it, and so on to the end of `range`. `direction` is how an
# element before the end compares with it.
def Primitive.walk(range, element, direction, *advance)
  last = Primitive.range_end(range)
  while (order = Primitive.same?(last, nil) ? direction : Primitive.range_order(element, last)) == direction
    yield element
    element = element.__send__(*advance)
  end
  yield element if order == 0 && !Primitive.range_excludes_end?(range)
end

def Primitive.each_integer(first, last, excludes_end)
  while !last || (excludes_end ? first < last : first <= last)
    yield first
    first += 1
  end
end

def Primitive.each_element(range, &)
  first = Primitive.range_begin(range)
  last = Primitive.range_end(range)
  excludes_end = Primitive.range_excludes_end?(range)
  if Integer === first && (Integer === last || Primitive.same?(last, nil))
    Primitive.each_integer(first, last, excludes_end, &)
  elsif Symbol === first && Symbol === last
    first.name.upto(last.name, excludes_end) { |name| yield name.to_sym }
  elsif String === first && last
    first.upto(last, excludes_end, &)
  else
    Primitive.check_iterable(first)
    Primitive.walk(range, first, -1, :succ, &)
  end
  range
end

def Primitive.greatest_integers(range, count)
  return Primitive.range_maximum(range) if Primitive.same?(count, nil)

  range.reverse_each.first(Primitive.extreme_count(count))
end

def Primitive.range_maximum(range)
  first = Primitive.range_begin(range)
  last = Primitive.range_end(range)
  order = Primitive.same?(first, nil) ? -1 : Primitive.compare(first, last)
  return if order > 0
  return last unless Primitive.range_excludes_end?(range)
  raise TypeError, "cannot exclude non Integer end value" unless Integer === last
  return if order == 0
  raise TypeError, "cannot exclude end value with non Integer begin value" unless Integer === (first || 0)

  last - 1
end

# A missing end is found by doubling the distance until the target lies within.
def Primitive.bisect_integers(low, high, &)
  distance = 1
  until low && high
    probe = low ? low + distance : high - distance
    side = Primitive.side_of_target(yield(probe))
    return probe if side == 0

    high ||= probe + 1 if side < 0
    low ||= probe if side > 0
    distance *= 2
  end
  Primitive.bisect(low, high, &)
end

# Bisects the floats' ranks, since there are as many floats below 1.5 as above it.
def Primitive.bisect_floats(first, last, beyond)
  low = Primitive.float_rank(first || -Float::INFINITY)
  high = Primitive.float_rank(last || Float::INFINITY) + beyond
  rank = Primitive.bisect(low, high) { |middle| yield Primitive.float_of_rank(middle) }
  Primitive.float_of_rank(rank) if rank
end

# Of a range that `counts_fixnums?`.
def Primitive.range_map(range)
  i = Primitive.range_begin(range)
  last = Primitive.range_end(range)
  last -= 1 if Primitive.range_excludes_end?(range)
  results = []
  while i <= last
    Primitive.array_push(results, yield(i))
    i += 1
  end
  results
end

def Primitive.of_integers?(source)
  Range === source && Integer === Primitive.range_begin(source) && Integer === Primitive.range_end(source)
end

def Primitive.range_sum(range)
  first = Primitive.range_begin(range)
  last = Primitive.range_end(range)
  last -= 1 if Primitive.range_excludes_end?(range)
  last < first ? 0 : (last - first + 1) * (last + first) / 2
end
