# String's methods that may yield each match of a pattern. They search a frozen copy, so a block that changes the
# string cannot disturb them. src/core/regexp has the primitives.
class String
  def scan(pattern)
    needle = Primitive.pattern_needle(pattern)
    subject = Primitive.scan_subject(self)
    return Primitive.scan_all(needle, subject) unless block_given?

    match = nil
    while (match = Primitive.pattern_next_match(needle, subject, match))
      yield Primitive.scan_item(match)
      Primitive.pattern_check_unmodified(self, subject)
    end
    self
  end

  def sub(pattern, replacement = (missing = true))
    return Primitive.substitution_or_copy(self, Primitive.substitute_first(self, pattern, replacement)) unless missing
    raise ArgumentError, "wrong number of arguments (given 1, expected 2)" unless block_given?

    match = Primitive.pattern_next_match(Primitive.pattern_needle(pattern), Primitive.pattern_subject(self), nil)
    result = match && Primitive.substitution_append(nil, nil, match, yield(Primitive.match_text(match)))
    Primitive.substitution_or_copy(self, Primitive.substitution_finish(result, match))
  end

  def sub!(pattern, replacement = (missing = true))
    Primitive.substitution_check_target(self)
    return Primitive.substitution_apply(self, Primitive.substitute_first(self, pattern, replacement)) unless missing
    raise ArgumentError, "wrong number of arguments (given 1, expected 2)" unless block_given?

    subject = Primitive.pattern_subject(self)
    match = Primitive.pattern_next_match(Primitive.pattern_needle(pattern), subject, nil)
    result = match && Primitive.substitution_append(nil, nil, match, yield(Primitive.match_text(match)))
    Primitive.pattern_check_unmodified(self, subject)
    Primitive.substitution_apply(self, Primitive.substitution_finish(result, match))
  end

  def gsub(pattern, replacement = (missing = true), &)
    return Primitive.substitution_or_copy(self, Primitive.substitute_all(self, pattern, replacement)) unless missing
    return to_enum(:gsub, pattern) unless block_given?

    Primitive.substitution_or_copy(self, Primitive.substitute_by_block(self, pattern, &))
  end

  def gsub!(pattern, replacement = (missing = true), &)
    Primitive.substitution_check_target(self)
    return Primitive.substitution_apply(self, Primitive.substitute_all(self, pattern, replacement)) unless missing
    return to_enum(:gsub!, pattern) unless block_given?

    Primitive.substitution_apply(self, Primitive.substitute_by_block(self, pattern, &))
  end
end

def Primitive.substitute_by_block(string, pattern)
  needle = Primitive.pattern_needle(pattern)
  subject = Primitive.pattern_subject(string)
  result = previous = nil
  while (match = Primitive.pattern_next_match(needle, subject, previous))
    result = Primitive.substitution_append(result, previous, match, yield(Primitive.match_text(match)))
    Primitive.pattern_check_unmodified(string, subject)
    previous = match
  end
  Primitive.substitution_finish(result, previous)
end
