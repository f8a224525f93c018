# String's iterators, and its normalization.
# All but each_byte walk a copy, so a block may change the string freely.
class String
  def each_byte
    return to_enum(:each_byte) { bytesize } unless block_given?

    offset = 0
    while offset < Primitive.string_bytesize(self)
      yield Primitive.string_byte_at(self, offset)
      offset += 1
    end
    self
  end

  def each_char
    return to_enum(:each_char) { length } unless block_given?

    text = Primitive.string_copy(self)
    size = Primitive.string_bytesize(text)
    offset = 0
    while offset < size
      character = Primitive.string_character_at(text, offset)
      offset += Primitive.string_bytesize(character)
      yield character
    end
    self
  end

  def each_grapheme_cluster
    return to_enum(:each_grapheme_cluster) { grapheme_clusters.size } unless block_given?

    text = Primitive.string_copy(self)
    offset = 0
    while offset < Primitive.string_bytesize(text)
      cluster = Primitive.string_grapheme_at(text, offset)
      offset += Primitive.string_bytesize(cluster)
      yield cluster
    end
    self
  end

  def each_codepoint
    return to_enum(:each_codepoint) { length } unless block_given?

    text = Primitive.string_copy(self)
    size = Primitive.string_bytesize(text)
    offset = 0
    while offset < size
      yield Primitive.string_code_point_at(text, offset)
      offset += Primitive.string_character_size(text, offset)
    end
    self
  end

  def each_line(separator = $/, chomp: false)
    return to_enum(:each_line, separator, chomp:) unless block_given?

    if Primitive.same?(separator, nil)
      yield self
      return self
    end
    separator = Primitive.string_line_separator(self, separator)
    text = Primitive.string_copy(self)
    cursor = [0]
    while (line = Primitive.string_next_line(text, cursor, separator, chomp))
      yield line
    end
    self
  end

  def bytes(&) = block_given? ? each_byte(&) : Primitive.string_bytes(self)
  def chars(&) = block_given? ? each_char(&) : Primitive.string_characters(self)
  def codepoints(&) = block_given? ? each_codepoint(&) : Primitive.string_code_points(self)

  def grapheme_clusters(&)
    return each_grapheme_cluster(&) if block_given?

    all = []
    each_grapheme_cluster { |cluster| Primitive.array_push(all, cluster) }
    all
  end

  def unicode_normalize(form = :nfc) = UnicodeNormalize.normalize(self, form)
  def unicode_normalize!(form = :nfc) = replace(UnicodeNormalize.normalize(self, form))
  def unicode_normalized?(form = :nfc) = UnicodeNormalize.normalized?(self, form)

  def lines(separator = $/, chomp: false, &)
    return each_line(separator, chomp:, &) if block_given?

    all = []
    each_line(separator, chomp:) { |line| Primitive.array_push(all, line) }
    all
  end

  def upto(last, exclusive = false)
    return to_enum(:upto, last, exclusive) unless block_given?

    last = Primitive.string_from(last)
    encoding = Primitive.string_common_encoding(self, last)
    if bytesize == 1 && last.bytesize == 1 && ascii_only? && last.ascii_only?
      Range.new(ord, last.ord, exclusive).each { |code| yield code.chr(encoding) }
    elsif Primitive.string_numeral?(self) && Primitive.string_numeral?(last)
      Range.new(to_i, last.to_i, exclusive).each { |number| yield number.to_s.force_encoding(encoding) }
    elsif (self <=> last) < (exclusive ? 0 : 1)
      beyond = exclusive ? last : last.succ
      current = Primitive.string_copy(self)
      until current == beyond
        following = current.succ
        yield current
        break if following.bytesize > last.bytesize || following.empty?

        current = following
      end
    end
    self
  end
end
