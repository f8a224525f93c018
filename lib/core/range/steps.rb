# Stepping through a Range: as Numeric#step does between numbers, by `succ` between strings, and otherwise by `+`.

# How many of first, first + stride, ... are within `last`, which is nil where there is no end.
def Primitive.step_count(first, last, stride, excludes_end)
  count = Primitive.step_size(first, last, stride)
  return count unless excludes_end && count > 0 && count.finite?

  final = count == 1 ? first : first + ((count - 1) * stride)
  (stride > 0 ? final >= last : final <= last) ? count - 1 : count
end

def Primitive.step_numbers(first, last, stride, excludes_end)
  Primitive.step_slowly(first, last, stride) { |number| yield number unless excludes_end && number == last }
end

# Range#step and #%, which `name` tells apart.
def Primitive.step_through(range, name, stride, no_stride, &)
  first = Primitive.range_begin(range)
  last = Primitive.range_end(range)
  is_beginless = Primitive.same?(first, nil)
  is_numeric = Numeric === (is_beginless ? last : first) && Numeric === (last || 0)
  is_text = String === first || Symbol === first
  raise ArgumentError, "step is required for non-numeric ranges" if no_stride && !is_numeric && !is_text
  raise ArgumentError, "step can't be 0" if Numeric === first && Primitive.values_equal?(stride, 0)

  is_arithmetic = is_numeric && Numeric === stride
  return Primitive.step_enum(range, name, no_stride ? [] : [stride], is_arithmetic) unless block_given?
  raise ArgumentError, "#step iteration for beginless ranges is meaningless" if is_beginless

  if is_arithmetic
    Primitive.step_numbers(first, last, stride, Primitive.range_excludes_end?(range), &)
  elsif is_text && Primitive.fixnum?(stride)
    Primitive.each_nth_element(range, stride, &)
  else
    Primitive.step_by_adding(range, stride, &)
  end
  range
end

def Primitive.step_enum(range, name, arguments, is_arithmetic)
  progression = [range.begin, range.end, arguments.fetch(0, 1), range.exclude_end?]
  return Primitive.arithmetic_sequence(range, name, arguments, {}, progression) if is_arithmetic
  raise ArgumentError, "#step for non-numeric beginless ranges is meaningless" if range.begin.nil?

  range.to_enum(name, *arguments)
end

def Primitive.each_nth_element(range, stride)
  raise ArgumentError, stride == 0 ? "step can't be 0" : "step can't be negative" if stride <= 0

  index = -1
  Primitive.each_element(range) { |element| yield element if (index += 1) % stride == 0 }
end

# Yields nothing if adding `stride` leads away from the end.
def Primitive.step_by_adding(range, stride, &)
  first = Primitive.range_begin(range)
  last = Primitive.range_end(range)
  return Primitive.walk(range, first, -1, :+, stride, &) if Primitive.same?(last, nil)

  direction = Primitive.range_order(first, last)
  if direction == 0
    yield first unless Primitive.range_excludes_end?(range)
  elsif direction == Primitive.range_order(first, first + stride)
    Primitive.walk(range, first, direction, :+, stride, &)
  end
end
