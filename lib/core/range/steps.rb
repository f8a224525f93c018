# Stepping between numbers. `last` is nil where there is no end.

# How many of first, first + stride, ... are within the end.
def Primitive.step_count(first, last, stride, excludes_end)
  return Float::INFINITY if Primitive.same?(last, nil)
  if Float === first || Float === last || Float === stride
    return Primitive.float_step_count(first.to_f, last.to_f, stride.to_f, excludes_end)
  end

  steps = (last - first).div(stride)
  return 0 if steps < 0

  excludes_end && first + (steps * stride) == last ? steps : steps + 1
end

# Rounding must not lose a last step that falls on the end, so the quotient gets the benefit of its possible error.
def Primitive.float_step_count(first, last, stride, excludes_end)
  return (stride > 0 ? first <= last : first >= last) ? 1 : 0 if stride.infinite?

  steps = (last - first) / stride
  return steps > 0 ? steps : 0 unless steps.finite?

  error = [(first.abs + last.abs + (last - first).abs) / stride.abs * Float::EPSILON, 0.5].min
  return steps < 0 ? 0 : (steps + error).floor + 1 unless excludes_end
  return 0 if steps <= 0

  count = steps < 1 ? 1 : (steps - error).floor + 1
  following = (count * stride) + first
  (stride > 0 ? following < last : following > last) ? count + 1 : count
end

def Primitive.step_numbers(first, last, stride, excludes_end)
  count = Primitive.step_count(first, last, stride, excludes_end)
  is_float = Float === first || Float === last || Float === stride
  first = first.to_f if is_float
  i = 0
  while i < count
    number = i == 0 ? first : (i * stride) + first
    number = last.to_f if is_float && last && !excludes_end && (stride > 0 ? number > last : number < last)
    yield number
    i += 1
  end
end
