# frozen_string_literal: true

# ENV's Hash-like methods. Each works on a copy of the environment, so a block may change the real one.
class << ENV
  def to_s = "ENV"
  def inspect = to_hash.inspect
  def to_h(&) = to_hash.to_h(&)
  def to_a = to_hash.to_a
  def keys = to_hash.keys
  def values = to_hash.values
  def size = to_hash.size
  alias length size
  def empty? = to_hash.empty?
  def invert = to_hash.invert
  def except(*names) = to_hash.except(*names)
  def values_at(*names) = names.map { |name| self[name] }
  def slice(*names) = names.to_h { |name| [name, self[name]] }.compact
  def key(value) = to_hash.key(String.new(value))
  def assoc(name) = (value = self[name = Primitive.string_from(name)]) && [name, value]
  def rehash = nil
  def rassoc(value) = (text = String.try_convert(value)) && to_hash.rassoc(text)
  def value?(value) = (text = String.try_convert(value)) && to_hash.value?(text)
  alias has_value? value?
  def freeze = raise(TypeError, "ENV cannot be frozen")
  def dup = raise(TypeError, "Cannot dup ENV, use ENV.to_h to get a copy of ENV as a hash")

  def clone(freeze: nil)
    raise ArgumentError, "unexpected value for freeze: #{freeze.class}" unless [nil, true, false].include?(freeze)

    raise TypeError, "Cannot clone ENV, use ENV.to_h to get a copy of ENV as a hash"
  end

  def shift
    name, = pair = to_hash.first
    self[name] = nil if pair
    pair
  end

  def fetch(name, default = (missing = true))
    Primitive.warn_default_unused if block_given? && !missing
    value = self[name]
    return value if value
    return yield name if block_given?
    raise KeyError.new("key not found: \"#{name}\"", receiver: self, key: name) if missing

    default
  end

  def delete(name)
    value = self[name = Primitive.string_from(name)]
    self[name] = nil
    value.nil? && block_given? ? yield(name) : value
  end

  def each_pair(&)
    return to_enum(:each_pair) { size } unless block_given?

    to_hash.each_pair(&)
    self
  end
  alias each each_pair

  def each_key(&)
    return to_enum(:each_key) { size } unless block_given?

    keys.each(&)
    self
  end

  def each_value(&)
    return to_enum(:each_value) { size } unless block_given?

    values.each(&)
    self
  end

  def select(&) = block_given? ? to_hash.select(&) : to_enum(:select) { size }
  alias filter select
  def reject(&) = block_given? ? to_hash.reject(&) : to_enum(:reject) { size }

  def reject!
    return to_enum(:reject!) { size } unless block_given?

    before = size
    to_hash.each_pair { |name, value| self[name] = nil if yield(name, value) }
    self unless size == before
  end

  def select!
    return to_enum(:select!) { size } unless block_given?

    reject! { |name, value| !yield(name, value) }
  end
  alias filter! select!

  def delete_if(&) = block_given? ? reject!(&) || self : to_enum(:delete_if) { size }
  def keep_if(&) = block_given? ? select!(&) || self : to_enum(:keep_if) { size }
  def clear = delete_if { true }

  def update(*hashes)
    hashes.each do |hash|
      {}.update(hash).each_pair do |name, value|
        self[name] = block_given? && key?(name) ? yield(name, self[name], value) : value
      end
    end
    self
  end
  alias merge! update

  def replace(hash)
    wanted = {}.update(hash).to_h { |name, value| [String.new(name), String.new(value)] }
    update(wanted).keep_if { |name, _| wanted.key?(name) }
  end
end
