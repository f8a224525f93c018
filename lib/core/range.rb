# Range's methods that iterate, or that answer without iterating when the ends are numbers.
#
# The hot ones count between fixnums inline, and leave every other kind of range to range/walks.rb.
class Range
  def each(&)
    return Primitive.range_enum(self, :each) unless block_given?

    i = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    return Primitive.each_element(self, &) unless Primitive.fixnum?(i) && Primitive.fixnum?(last)

    last -= 1 if Primitive.range_excludes_end?(self)
    while i <= last
      yield i
      i += 1
    end
    self
  end

  def reverse_each
    return Primitive.reverse_range_enum(self) unless block_given?

    first = Primitive.range_begin(self)
    i = Primitive.range_end(self)
    raise TypeError, "can't iterate from NilClass" if Primitive.same?(i, nil)
    return super unless Integer === i && (Integer === first || Primitive.same?(first, nil))

    i -= 1 if Primitive.range_excludes_end?(self)
    while !first || i >= first
      yield i
      i -= 1
    end
    self
  end

  def step(stride = (no_stride = true; 1), &)
    i = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    unless block_given? && Primitive.fixnum?(i) && Primitive.fixnum?(last) && Primitive.fixnum?(stride) && stride > 0
      return Primitive.step_through(self, :step, stride, no_stride, &)
    end

    last -= 1 if Primitive.range_excludes_end?(self)
    while i <= last
      yield i
      i += stride
    end
    self
  end

  def %(other, &) = Primitive.step_through(self, :%, other, false, &)

  def to_a
    raise RangeError, "cannot convert endless range to an array" if Primitive.same?(Primitive.range_end(self), nil)

    Primitive.counts_fixnums?(self) ? Primitive.range_fixnums(self) : Primitive.items_of(self)
  end
  alias entries to_a

  def to_set(...)
    raise RangeError, "cannot convert endless range to a set" if Primitive.same?(Primitive.range_end(self), nil)

    super
  end

  def size
    first = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    return Primitive.check_iterable(first) unless Integer === first
    return Float::INFINITY if Primitive.same?(last, nil)

    Primitive.step_count(first, last, 1, Primitive.range_excludes_end?(self)) if Numeric === last
  end

  def count(*arguments)
    return super if block_given? || Primitive.array_size(arguments) > 0

    first = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    return Float::INFINITY if Primitive.same?(first, nil) || Primitive.same?(last, nil)
    return super unless Integer === first && Integer === last

    Primitive.step_count(first, last, 1, Primitive.range_excludes_end?(self))
  end

  def first(count = (no_count = true))
    first = Primitive.range_begin(self)
    raise RangeError, "cannot get the first element of beginless range" if Primitive.same?(first, nil)
    return first if no_count

    count = Primitive.to_index(count)
    raise ArgumentError, "negative array size (or size too big)" if count < 0

    Primitive.first_items(self, count)
  end

  def last(count = (no_count = true))
    first = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    raise RangeError, "cannot get the last element of endless range" if Primitive.same?(last, nil)
    return last if no_count
    return to_a.last(count) unless Integer === first && Integer === last && Primitive.yields_singly?(self)

    count = Primitive.to_index(count)
    raise ArgumentError, "negative array size" if count < 0

    last += 1 unless Primitive.range_excludes_end?(self)
    ([first, last - count].max...last).to_a
  end

  def min(count = (no_count = true; nil))
    first = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    raise RangeError, "cannot get the minimum of beginless range" if Primitive.same?(first, nil)

    is_endless = Primitive.same?(last, nil)
    if block_given? && is_endless
      raise RangeError, "cannot get the minimum of endless range with custom comparison method"
    end
    return super if block_given?
    return first(count) unless no_count

    first if is_endless || Primitive.compare(first, last) < (Primitive.range_excludes_end?(self) ? 0 : 1)
  end

  def max(count = (no_count = true; nil))
    first = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    raise RangeError, "cannot get the maximum of endless range" if Primitive.same?(last, nil)
    return Primitive.range_maximum(self) if no_count && !block_given? && (Numeric === last || !exclude_end?)
    return Primitive.greatest_integers(self, count) if !block_given? && Integer === last && Integer === (first || 0)
    return super unless Primitive.same?(first, nil) && (block_given? || no_count)

    raise RangeError, "cannot get the maximum of beginless range with custom comparison method"
  end

  def minmax = block_given? ? super : [min, max]

  def include?(value)
    return Primitive.range_covers?(self, value) if Primitive.range_continuous?(self, value)

    first = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    if Primitive.same?(first, nil) || Primitive.same?(last, nil)
      raise TypeError, "cannot determine inclusion in beginless/endless ranges"
    end
    return super unless String === first && String === last

    (text = String.try_convert(value)) ? super(text) : false
  end
  alias member? include?

  def bsearch(&)
    first = Primitive.range_begin(self)
    last = Primitive.range_end(self)
    is_float = Float === first || Float === last
    unless (Integer === first || Integer === last || is_float) && Numeric === (first || 0) && Numeric === (last || 0)
      raise TypeError, "can't do binary search for #{first.class}"
    end
    return to_enum(:bsearch) unless block_given?

    beyond = Primitive.range_excludes_end?(self) ? 0 : 1
    return Primitive.bisect_floats(first, last, beyond, &) if is_float

    Primitive.bisect_integers(first, last && (last + beyond), &)
  end
end
