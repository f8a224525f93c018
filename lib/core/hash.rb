# The methods of Hash that yield. Storage and the rest are in src/object/hash.c and src/core/hash/.

# Yields each key, its value and its position. No key can be added meanwhile, so positions stay put.
def Primitive.hash_each(hash)
  Primitive.hash_begin_iteration(hash)
  begin
    position = -1
    while (position = Primitive.hash_position_after(hash, position))
      yield Primitive.hash_key_at(hash, position), Primitive.hash_value_at(hash, position), position
    end
  ensure
    Primitive.hash_end_iteration(hash)
  end
  hash
end

# Removes the entries for which the block's truth is not `wanted`. Answers nil if there were none.
def Primitive.hash_filter(hash, wanted)
  size = Primitive.hash_size(Primitive.hash_check_modifiable(hash))
  Primitive.hash_each(hash) do |key, value, position|
    Primitive.hash_remove_at(hash, position) if yield(key, value) ? !wanted : wanted
  end
  hash unless Primitive.hash_size(hash) == size
end

def Primitive.hash_map_values(hash)
  Primitive.hash_each(hash) { |_key, value, position| Primitive.hash_put_at(hash, position, yield(value)) }
end

# What transform_keys makes of `key`.
def Primitive.hash_map_key(key, mapping)
  mapped = mapping ? Primitive.hash_lookup(mapping, key, Primitive) : Primitive
  return mapped unless Primitive.same?(mapped, Primitive)

  block_given? ? yield(key) : key
end

class Hash
  def fetch(key, default = (no_default = true))
    return Primitive.hash_fetch(self, key) if no_default && !block_given?
    return Primitive.hash_lookup(self, key, default) unless block_given?

    Primitive.warn_default_unused unless no_default
    value = Primitive.hash_lookup(self, key, Primitive)
    Primitive.same?(value, Primitive) ? yield(key) : value
  end

  def each
    return to_enum(:each) { size } unless block_given?

    Primitive.hash_each(self) { |key, value| yield [key, value] }
  end
  alias each_pair each

  def each_key
    return to_enum(:each_key) { size } unless block_given?

    Primitive.hash_each(self) { |key, _value| yield key }
  end

  def each_value
    return to_enum(:each_value) { size } unless block_given?

    Primitive.hash_each(self) { |_key, value| yield value }
  end

  def any?(pattern = (no_pattern = true))
    return Primitive.hash_size(self) > 0 if no_pattern && !block_given?

    warn("given block not used", uplevel: 0) if block_given? && !no_pattern
    Primitive.hash_each(self) do |key, value|
      return true if no_pattern ? yield([key, value]) : pattern === [key, value]
    end
    false
  end

  def select(&)
    return to_enum(:select) { size } unless block_given?

    copy = Primitive.hash_copy(self)
    Primitive.hash_filter(copy, true, &) || copy
  end
  alias filter select

  def select!(&)
    return to_enum(:select!) { size } unless block_given?

    Primitive.hash_filter(self, true, &)
  end
  alias filter! select!

  def keep_if(&)
    return to_enum(:keep_if) { size } unless block_given?

    Primitive.hash_filter(self, true, &) || self
  end

  def reject(&)
    return to_enum(:reject) { size } unless block_given?

    copy = Primitive.hash_copy(self)
    Primitive.hash_filter(copy, false, &) || copy
  end

  def reject!(&)
    return to_enum(:reject!) { size } unless block_given?

    Primitive.hash_filter(self, false, &)
  end

  def delete_if(&)
    return to_enum(:delete_if) { size } unless block_given?

    Primitive.hash_filter(self, false, &) || self
  end

  def to_proc
    hash = self # instance_exec may change self.
    ->(key) { Primitive.hash_get(hash, key) }
  end

  def to_h
    return Primitive.hash_to_plain(self) unless block_given?

    result = Primitive.hash_reserve({}, Primitive.hash_size(self))
    Primitive.hash_each(self) { |key, value| Primitive.store_pair(result, yield(key, value), nil) }
    result
  end

  def transform_values(&)
    return to_enum(:transform_values) { size } unless block_given?

    Primitive.hash_map_values(Primitive.hash_copy(self), &)
  end

  def transform_values!(&)
    return to_enum(:transform_values!) { size } unless block_given?

    Primitive.hash_map_values(Primitive.hash_check_modifiable(self), &)
  end

  def transform_keys(mapping = (no_mapping = true), &)
    return to_enum(:transform_keys) { size } if no_mapping && !block_given?

    mapping = no_mapping ? nil : Primitive.hash_coerce(mapping)
    result = Primitive.hash_reserve({}, Primitive.hash_size(self))
    Primitive.hash_each(self) do |key, value|
      Primitive.hash_store(result, Primitive.hash_map_key(key, mapping, &), value)
    end
    result
  end

  def transform_keys!(mapping = (no_mapping = true), &)
    return to_enum(:transform_keys!) { size } if no_mapping && !block_given?

    mapping = no_mapping ? nil : Primitive.hash_coerce(mapping)
    new_keys = compare_by_identity? ? {}.compare_by_identity : {}
    Primitive.hash_each(Primitive.hash_copy(Primitive.hash_check_modifiable(self))) do |key, value|
      new_key = Primitive.hash_map_key(key, mapping, &)
      Primitive.hash_remove(self, key) unless Primitive.hash_lookup(new_keys, key, false)
      Primitive.hash_store(self, new_key, value)
      Primitive.hash_store(new_keys, new_key, true)
    end
    self
  end
end
