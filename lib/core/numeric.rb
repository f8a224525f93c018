# The loops of Integer and Numeric. None of the public methods contains a block, so none needs an environment,
# and each keeps all but its fixnum loop in a helper, so that it is small enough to inline.

def Primitive.times_enumerator(count) = count.to_enum(:times) { count < 0 ? 0 : count }

# Integer#upto or Integer#downto, without a block.
def Primitive.count_enumerator(start, name, limit, stride)
  start.to_enum(name, limit) do
    is_reached = stride > 0 ? start <= limit : start >= limit
    is_reached ? Primitive.step_size(start, limit, stride) : 0
  end
end

# Each of the flags says that Numeric#step was not given the argument of that name.
def Primitive.step_enumerator(start, to, by, (no_limit, no_stride, no_to, no_by))
  arguments = [to, by].first([no_limit, no_stride].count(nil))
  keywords = {}
  keywords[:by] = by unless no_by
  keywords[:to] = to unless no_to
  stride = by.nil? ? 1 : by
  raise ArgumentError, "step can't be 0" if stride == 0

  if Numeric === stride
    Primitive.arithmetic_sequence(start, :step, arguments, keywords, [start, to, stride, false])
  else
    start.to_enum(:step, *arguments, **keywords) { Primitive.step_size(start, to, stride) }
  end
end

def Primitive.step_in_floats?(start, limit, stride)
  Primitive.step_float?(start) || Primitive.step_float?(limit) || Primitive.step_float?(stride)
end

def Primitive.step_size(start, limit, stride)
  return Float::INFINITY if limit.nil?

  descends = Primitive.step_descends?(stride)
  return 0 if descends ? start < limit : start > limit
  return (limit - start).div(stride) + 1 unless Primitive.step_in_floats?(start, limit, stride)

  count = Primitive.step_float_count(Primitive.step_float(start), Primitive.step_float(limit),
                                     Primitive.step_float(stride))
  count.finite? ? count.to_i : count
end

# Each value is computed from the start, so that rounding errors do not add up.
def Primitive.step_floats(start, limit, stride)
  count = Primitive.step_float_count(start, limit, stride)
  index = 0
  while index < count
    value = stride.infinite? ? start : (index * stride) + start
    yield((stride < 0 ? value < limit : value > limit) ? limit : value)
    index += 1
  end
end

def Primitive.step_slowly(start, limit, stride, &)
  raise ArgumentError, "step can't be 0" if stride == 0

  descends = Primitive.step_descends?(stride)
  if Primitive.step_in_floats?(start, limit, stride)
    limit = descends ? -Float::INFINITY : Float::INFINITY if limit.nil?
    Primitive.step_floats(Primitive.step_float(start), Primitive.step_float(limit), Primitive.step_float(stride), &)
  else
    Primitive.step_objects(start, limit, stride, descends, &)
  end
  start
end

def Primitive.step_objects(value, limit, stride, descends)
  until !limit.nil? && (descends ? value < limit : value > limit)
    yield value
    value += stride
  end
end

class Numeric
  def step(limit = (no_limit = true) && nil, stride = (no_stride = true) && 1,
           to: (no_to = true) && limit, by: (no_by = true) && stride, &)
    raise ArgumentError, "to is given twice" unless no_to || no_limit
    raise ArgumentError, "step is given twice" unless no_by || no_stride
    return Primitive.step_enumerator(self, to, by, [no_limit, no_stride, no_to, no_by]) unless block_given?

    if Primitive.fixnum?(self) && Primitive.fixnum?(to) && Primitive.fixnum?(by) && by != 0
      value = self
      while by > 0 ? value <= to : value >= to
        yield value
        value += by
      end
      return self
    end
    raise TypeError, "step must be numeric" if by.nil? && !no_stride

    Primitive.step_slowly(self, to, by.nil? ? 1 : by, &)
  end
end

class Integer
  def times
    return Primitive.times_enumerator(self) unless block_given?

    index = 0
    while index < self
      yield index
      index += 1
    end
    self
  end

  def upto(limit)
    return Primitive.count_enumerator(self, :upto, limit, 1) unless block_given?

    value = self
    until value > limit
      yield value
      value += 1
    end
    self
  end

  def downto(limit)
    return Primitive.count_enumerator(self, :downto, limit, -1) unless block_given?

    value = self
    until value < limit
      yield value
      value -= 1
    end
    self
  end
end
