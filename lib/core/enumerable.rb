# Enumerable: visiting, transforming and searching. Ordering and grouping are in the enumerable folder.
module Enumerable
  def to_a(*arguments, **keywords)
    return Primitive.all_items(self) if Primitive.array_size(arguments) == 0 && Primitive.hash_size(keywords) == 0

    items = []
    each(*arguments, **keywords) do |*values|
      Primitive.array_push(items, Primitive.item_from(values))
      nil
    end
    items
  end
  alias entries to_a

  def to_h(*)
    hash = {}
    each(*) { |*values| Primitive.store_pair(hash, block_given? ? yield(*values) : Primitive.item_from(values), nil) }
    hash
  end

  def each_entry(*arguments)
    return Primitive.sized_enum(self, :each_entry, *arguments) unless block_given?

    each(*arguments) do |*values|
      yield Primitive.item_from(values)
      nil
    end
    self
  end

  def each_with_index(*arguments, &)
    return Primitive.sized_enum(self, :each_with_index, *arguments) unless block_given?

    if Primitive.array_size(arguments) == 0 && Primitive.iterates_as_array?(self)
      Primitive.array_each_with_index(self, &)
    else
      Primitive.each_with_index(self, arguments, &)
    end
    self
  end

  def each_with_object(memo)
    return Primitive.sized_enum(self, :each_with_object, memo) unless block_given?

    Primitive.each_item(self) { |item| yield item, memo }
    memo
  end

  def reverse_each(*arguments, &)
    return Primitive.sized_enum(self, :reverse_each, *arguments) unless block_given?

    items = []
    each(*arguments) { |*values| Primitive.array_push(items, Primitive.item_from(values)) }
    items.reverse_each(&)
    self
  end

  def cycle(times = (no_times = true; nil), &)
    return no_times ? Primitive.cycle_enum(self) : Primitive.cycle_enum(self, times) unless block_given?

    times = Primitive.to_index(times) unless Primitive.same?(times, nil)
    return if times && times <= 0

    seen = []
    Primitive.each_item(self) do |item|
      Primitive.array_push(seen, item)
      yield item
    end
    seen.cycle(times && (times - 1), &)
  end

  def map(&)
    return Primitive.sized_enum(self, :map) unless block_given?

    Primitive.counts_fixnums?(self) ? Primitive.range_map(self, &) : Primitive.map_each(self, &)
  end
  alias collect map

  def flat_map
    return Primitive.sized_enum(self, :flat_map) unless block_given?

    results = []
    each do |*values|
      result = yield(*values)
      items = Primitive.array_try_convert(result)
      items ? Primitive.array_append(results, items) : Primitive.array_push(results, result)
    end
    results
  end
  alias collect_concat flat_map

  def filter_map
    return Primitive.sized_enum(self, :filter_map) unless block_given?

    results = []
    each do |*values|
      result = yield(*values)
      Primitive.array_push(results, result) if result
    end
    results
  end

  def select(&) = block_given? ? Primitive.items_where(self, true, &) : Primitive.sized_enum(self, :select)
  alias filter select
  alias find_all select
  def reject(&) = block_given? ? Primitive.items_where(self, false, &) : Primitive.sized_enum(self, :reject)
  def compact = Primitive.items_where(self, false) { |item| Primitive.same?(item, nil) }
  def grep(pattern, &) = Primitive.grep(self, pattern, true, &)
  def grep_v(pattern, &) = Primitive.grep(self, pattern, false, &)

  def uniq
    seen = {}
    items = []
    each do |*values|
      item = Primitive.item_from(values)
      Primitive.array_push(items, item) if Primitive.first_sight?(seen, block_given? ? yield(*values) : item)
    end
    items
  end

  def zip(*others, &)
    rows = []
    if block_given?
      Primitive.each_zipped(self, others, &)
      return
    end
    Primitive.each_zipped(self, others) { |row| Primitive.array_push(rows, row) }
    rows
  end

  def first(count = (no_count = true))
    no_count ? Primitive.array_at(Primitive.first_items(self, 1), 0) : Primitive.first_items(self, count)
  end

  def take(count) = Primitive.first_items(self, count)

  def take_while
    return to_enum(:take_while) unless block_given?

    items = []
    each { |*values| yield(*values) ? Primitive.array_push(items, Primitive.item_from(values)) : break }
    items
  end

  def drop(count)
    count = Primitive.to_index(count)
    raise ArgumentError, "attempt to drop negative size" if count < 0

    Primitive.items_where(self, true) { (count -= 1) < 0 }
  end

  def drop_while
    return to_enum(:drop_while) unless block_given?

    is_dropping = true
    Primitive.items_where(self, false) { |item| is_dropping &&= yield(item) }
  end

  def find(if_none = nil)
    return if_none ? to_enum(:find, if_none) : to_enum(:find) unless block_given?

    Primitive.each_item(self) { |item| return item if yield item }
    if_none&.call
  end
  alias detect find

  def find_index(wanted = (no_item = true))
    return to_enum(:find_index) if no_item && !block_given?

    Primitive.warn_block_unused if block_given? && !no_item
    index = 0
    each do |*values|
      return index if no_item ? yield(*values) : Primitive.values_equal?(Primitive.item_from(values), wanted)

      index += 1
    end
    nil
  end

  def include?(wanted)
    Primitive.each_item(self) { |item| return true if Primitive.values_equal?(item, wanted) }
    false
  end
  alias member? include?

  def count(wanted = (no_item = true))
    Primitive.warn_block_unused if block_given? && !no_item
    count = 0
    if no_item
      each { |*values| count += 1 if !block_given? || yield(*values) }
    else
      Primitive.each_item(self) { |item| count += 1 if Primitive.values_equal?(item, wanted) }
    end
    count
  end

  def all?(pattern = (no_pattern = true), &) = !Primitive.finds_verdict?(self, false, pattern, no_pattern, &)
  def any?(pattern = (no_pattern = true), &) = Primitive.finds_verdict?(self, true, pattern, no_pattern, &)
  def none?(pattern = (no_pattern = true), &) = !Primitive.finds_verdict?(self, true, pattern, no_pattern, &)

  def one?(pattern = (no_pattern = true))
    Primitive.warn_block_unused if block_given? && !no_pattern
    count = 0
    each do |*values|
      item = Primitive.item_from(values)
      verdict = no_pattern ? item : pattern === item
      verdict = yield(*values) if no_pattern && block_given?
      return false if verdict && (count += 1) > 1
    end
    count == 1
  end

  def inject(total = (is_empty = true; nil), name = (no_name = true), &)
    Primitive.warn_block_unused if block_given? && !no_name
    return Primitive.fold_by_name(self, total, false, name) unless no_name

    unless block_given?
      raise ArgumentError, "wrong number of arguments (given 0, expected 1..2)" if is_empty

      return Primitive.fold_by_name(self, nil, true, total)
    end
    return Primitive.fold(self, total, is_empty, &) unless Primitive.iterates_as_array?(self)

    total = Primitive.array_at(self, 0) if is_empty
    i = is_empty ? 1 : 0
    while i < Primitive.array_size(self)
      total = yield total, Primitive.array_at(self, i)
      i += 1
    end
    total
  end
  alias reduce inject

  def sum(initial = 0)
    return initial + Primitive.range_sum(self) if !block_given? && Integer === initial && Primitive.of_integers?(self)

    sum = Primitive.sum_start(initial)
    Primitive.each_item(self) { |item| Primitive.sum_add(sum, block_given? ? yield(item) : item) }
    Primitive.sum_result(sum)
  end
end
