# frozen_string_literal: true

# Comes between each generated program and harness.rb: what the programs of cells.rb, integers.rb and slots.rb use.

# rubocop:disable Style/GlobalVars, Style/MutableConstant
module Work
  def listed(*items) = items
  def gathered(**options) = options
  def named(a:, **) = a
  def adder(step) = ->(x) { x + step }
  def real(value) = value.is_a?(Float) ? value : 0.5

  # A fixnum, mostly next to a power of two.
  def edge(seed, bits)
    mixed = (($round * 7919) + seed) % 1009
    near = [2**bits, 2**bits, -2**bits, 0, 2**62, -2**62, (mixed**7) % (2**bits)][mixed % 7]
    (near + (mixed % 5) - 3).clamp(-2**62, (2**62) - 1)
  end

  # Everything that can be reached, with a number in place of what has been met before.
  def show(*values) = describe(values, {}.compare_by_identity).inspect
  def show_locals(scope) = show(*scope.local_variables.sort.map { |name| scope.local_variable_get(name) })

  def describe(value, seen)
    return value if value.is_a?(Numeric) || value.is_a?(Symbol) || !value || value == true
    return :"#{seen[value]}" if seen.key?(value)

    seen[value] = seen.size
    [value.class.name, value.frozen?, *parts_of(value).map { |part| describe(part, seen) }]
  end

  def parts_of(value)
    case value
    when Array, Struct then value.to_a
    when Data then value.to_h.values
    when Hash then value.map { |key, _| [key, value[key]] }.flatten(1)
    when String then [value].pack("p").unpack1("p").bytes << value.bytesize << value.encoding.name.to_sym
    when Range then [value.begin, value.end, value.exclude_end?]
    when Proc then [value.lambda?]
    else value.instance_variables.map { |name| value.instance_variable_get(name) }
    end
  end
end

class Pair
  attr_accessor :count, :real
  attr_writer :link

  def initialize(count, real, link = nil)
    @count, @real, @link = count, real, link
  end

  def link = @link || self
  def +(other) = self.class.new((count + other.count) & 0xffff, real + other.real)
  def bump(step) = @count += step & 7
  def weight = real > 1 ? count : count + 1

  def visit
    yield self
    yield link
  ensure
    @count ^= 1
  end
end

class Twin < Pair; end
Row = Struct.new(:count, :real, :link) # rubocop:disable Lint/StructNewOverride
Mark = Data.define(:count, :real)

module Holding
  attr_accessor :x, :y, :z, :kept, :also

  def initialize(real)
    @x, @kept, @y, @also = real, nil, 0.5, nil
  end

  def shift(real) = (@x, @y = @y, real)
  def grow(real) = @late = @later = real

  def refill(item)
    3.times do |turn|
      @kept = [item, turn]
      @also = [turn]
    end
  end
end

class Holder
  include Holding
end

class Wide < Holder
  def initialize(real)
    @z, @w = real, 1
    super
  end
end

# Its variables lie beyond the object.
class Spilling < Holder
  def initialize(real)
    20.times { |index| instance_variable_set(:"@padding#{index}", index * 0.5) }
    super
  end
end

class Listing < Array
  include Holding
end

Cargo = Struct.new(:x, :y, :z, :kept, :also) do
  def shift(real) = (self.x, self.y = y, real)
  def grow(real) = @late = real
  def refill(item) = 3.times { |turn| self.kept = [item, turn] }
end

OLD = [*[Holder, Holder, Wide, Spilling, Listing].map { |kind| kind.new(1.5) }, Cargo.new(1.5, 2.5, 3.5)]
NAMES = %i[count weight]
SHELF = Array.new(3000)
# rubocop:enable Style/GlobalVars, Style/MutableConstant
