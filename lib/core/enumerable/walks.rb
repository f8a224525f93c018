# The ways of walking an Enumerable that its methods share.
#
# `each` may yield several values at once. Some methods hand them on to their block as they are, and call `each`
# themselves; the rest see them as one item, an Array, through Primitive.each_item.

# Enumerators are made here because a method that contains a block must keep its locals in the heap.
def Primitive.sized_enum(source, name, *arguments)
  source.to_enum(name, *arguments) { Primitive.size_if_known(source) }
end

def Primitive.item_from(values) = Primitive.array_size(values) > 1 ? values : Primitive.array_at(values, 0)

def Primitive.each_item(source, &)
  return source.each(&) if Primitive.yields_singly?(source)

  source.__send__(:each) { |*values| yield Primitive.item_from(values) }
end

def Primitive.each_with_index(source, arguments)
  index = -1
  return Primitive.each_item(source) { |item| yield item, index += 1 } if Primitive.array_size(arguments) == 0

  source.__send__(:each, *arguments) { |*values| yield Primitive.item_from(values), index += 1 }
end

def Primitive.map_each(source, &)
  results = []
  if Hash === source && Primitive.lambda_of_two?(&)
    source.each { |key, value| Primitive.array_push(results, yield(key, value)) }
  elsif Primitive.yields_singly?(source)
    source.each { |item| Primitive.array_push(results, yield(item)) }
  else
    source.__send__(:each) do |*values|
      Primitive.array_push(results, yield(*values))
      nil
    end
  end
  results
end

def Primitive.items_of(source)
  return Primitive.array_copy(source) if Primitive.iterates_as_array?(source)

  items = []
  Primitive.each_item(source) { |item| Primitive.array_push(items, item) }
  items
end

# Enumerable#to_a with no arguments. Programs can see that its block gives nil.
def Primitive.all_items(source)
  items = []
  Primitive.each_item(source) do |item|
    Primitive.array_push(items, item)
    nil
  end
  items
end

# The items for which the block's truth is `wanted`.
def Primitive.items_where(source, wanted)
  items = []
  Primitive.each_item(source) do |item|
    Primitive.array_push(items, item) if Primitive.same?(yield(item) ? true : false, wanted)
  end
  items
end

def Primitive.first_items(source, count)
  count = Primitive.to_index(count)
  raise ArgumentError, "attempt to take negative size" if count < 0
  raise ArgumentError, "array size too big" if count >= 0x1000_0000_0000_0000
  raise NoMemoryError, "failed to allocate memory" if count >= 0x800_0000_0000

  items = []
  return items if count == 0

  Primitive.each_item(source) { |item| break if Primitive.array_size(Primitive.array_push(items, item)) == count }
  items
end

# Whether the pattern, the block or the item itself has the truth `wanted` for some item.
def Primitive.finds_verdict?(source, wanted, pattern, no_pattern)
  Primitive.warn_block_unused if block_given? && !no_pattern
  if no_pattern && block_given?
    source.__send__(:each) { |*values| return true if Primitive.same?(yield(*values) ? true : false, wanted) }
  else
    Primitive.each_item(source) do |item|
      return true if Primitive.same?((no_pattern ? item : pattern === item) ? true : false, wanted)
    end
  end
  false
end

def Primitive.grep(source, pattern, wanted)
  found = []
  keeps_last_match = !block_given? && Regexp === pattern
  last_match = $~ if keeps_last_match
  needs_no_match = keeps_last_match && Primitive.builtin_method?(pattern, :===) &&
                   Primitive.builtin_method?(pattern, :match?)
  Primitive.each_item(source) do |item|
    verdict = needs_no_match && String === item ? pattern.match?(item) : pattern === item
    next unless Primitive.same?(verdict ? true : false, wanted)

    Primitive.array_push(found, block_given? ? yield(item) : item)
  end
  $~ = last_match if keeps_last_match
  found
end

def Primitive.fold(source, total, is_empty)
  Primitive.each_item(source) do |item|
    total = is_empty ? item : yield(total, item)
    is_empty = false
  end
  total
end

def Primitive.fold_by_name(source, total, is_empty, name)
  name = Primitive.to_name(name)
  return Primitive.fold(source, total, is_empty) { |a, b| Primitive.apply_operator(a, name, b) } unless
    Primitive.iterates_as_array?(source)

  Primitive.array_fold(source, is_empty ? Primitive.array_at(source, 0) : total, is_empty ? 1 : 0, name)
end

def Primitive.cycle_size(size, times)
  return size if Primitive.same?(size, nil) || Primitive.same?(size, 0)

  Primitive.same?(times, nil) ? Float::INFINITY : size * [Primitive.to_index(times), 0].max
end

def Primitive.cycle_enum(source, *times)
  source.to_enum(:cycle, *times) { Primitive.cycle_size(Primitive.size_if_known(source), times.first) }
end

def Primitive.check_zippable(other)
  raise TypeError, "wrong argument type #{other.class} (must respond to :each)" unless other.respond_to?(:each)
end

# The next item of the Enumerator at `index`, which becomes nil once it is used up.
def Primitive.next_or_nil(enumerators, index)
  Primitive.array_at(enumerators, index)&.next
rescue StopIteration
  Primitive.array_store(enumerators, index, nil)
end

def Primitive.each_zipped(source, others)
  arrays = others.map { |other| Primitive.array_try_convert(other) }
  index = -1
  return Primitive.each_item(source) { |item| yield Primitive.array_zip_row(item, arrays, index += 1) } if arrays.all?

  others.each { |other| Primitive.check_zippable(other) }
  enumerators = others.map { |other| other.to_enum(:each) }
  Primitive.each_item(source) do |item|
    yield [item, *Array.new(Primitive.array_size(others)) { |i| Primitive.next_or_nil(enumerators, i) }]
  end
end
