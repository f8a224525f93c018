# frozen_string_literal: true

# test: long 500
require_relative "support/property"

# Its codes collide, and it can change while it is a key.
class Key
  attr_accessor :number

  def initialize(number) = @number = number
  def hash = number % 5
  def eql?(other) = other.is_a?(Key) && number == other.number
end

# Does each thing both to a Hash and to an Array of pairs.
class Pair
  def initialize(key_count)
    @hash = {}
    @pairs = []
    @by_identity = false
    @keys = Array.new(key_count) { make_key(below(key_count)) }
  end

  def make_key(n) = one_of([n, n << 32, :"s#{n}", "k#{n}".freeze, "#{"long " * 9}#{n}".freeze, n + 0.5, 2**64 + n, [n], Key.new(n)])
  def any_key = one_of(@keys)
  def position(key, pairs = @pairs) = pairs.index { |other, _| other.equal?(key) || (!@by_identity && other.eql?(key)) }
  def model_delete(key) = position(key)&.then { @pairs.delete_at(it)[1] }

  def model_store(key, value)
    at = position(key)
    at ? @pairs[at][1] = value : @pairs << [key, value]
  end

  def store(key = any_key) = model_store(key, @hash[key] = below(1000))
  def delete(key = any_key) = same(model_delete(key), @hash.delete(key))
  def look_up(key = any_key) = same(position(key)&.then { @pairs[it][1] }, @hash[key])
  def shift = same(@pairs.shift, @hash.shift)
  def grow = (@keys.size / 3).times { store }
  def churn = 20.times { [shift, store] }
  def clear = [@hash, @pairs].each(&:clear)

  def filter(divisor = below(5) + 1)
    @hash.delete_if { |_, value| value % divisor == 0 }
    @pairs.reject! { |_, value| value % divisor == 0 }
  end

  def merge
    other = @by_identity ? {}.compare_by_identity : {}
    below(12).times { other[any_key] = below(1000) }
    @hash.merge!(other)
    other.each { |key, value| model_store(key, value) }
  end

  # The original is then spoiled, which the copy must not notice.
  def copy
    original = @hash
    @hash = one_of([-> { original.dup }, -> { { 1 => 2 }.replace(original) }, -> { original.select { true } }]).call
    original.shift
    original[:spoiled] = 1
  end

  def compare_by_identity
    @hash.compare_by_identity
    @by_identity = true
  end

  # Keys that have become equal merge, at the place of the first and with the value of the last.
  def rehash
    @keys.grep(Key).each { it.number = below(@keys.size) if below(2) == 0 }
    @hash.rehash
    pairs, @pairs = @pairs, []
    pairs.each { |key, value| model_store(key, value) }
  end

  # An iteration skips what is deleted ahead of it, sees new values, and refuses new keys.
  def iterate
    ahead = @pairs.dup
    @hash.each do |key, value|
      ahead.shift until @pairs.any? { it.equal?(ahead.fetch(0)) }
      same ahead.shift, [key, value]
      one_of([-> { delete(key) }, -> { delete }, -> { shift }, -> { store_while_iterating }, -> {}, -> {}]).call
    end
    same([], ahead.select { |pair| @pairs.any? { it.equal?(pair) } })
  end

  def store_while_iterating(key = any_key)
    return store(key) if position(key)

    same(:refused, begin; @hash[key] = 0; rescue RuntimeError; :refused; end)
  end

  def check
    same [@pairs.size, @pairs, @by_identity], [@hash.size, @hash.to_a, @hash.compare_by_identity?]
    @pairs.each { |key, value| same value, @hash[key] }
  end
end

STEPS = (%i[store] * 12 + %i[delete] * 6 + %i[look_up] * 4 + %i[shift grow grow churn filter merge copy rehash iterate]).freeze

{ "a small Hash" => [9, 5000], "one that outgrows scanning" => [30, 2000], "a large one" => [200, 400] }.each do |name, (keys, steps)|
  pair = nil
  property(name, steps) do |step|
    pair = Pair.new(keys) if step % 100 == 0
    pair.send(below(100) == 0 ? one_of(%i[clear compare_by_identity compare_by_identity]) : one_of(STEPS))
    pair.check
  end
end
