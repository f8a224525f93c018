# frozen_string_literal: true

# Follows each generated program. It calls the methods round after round, first with tame arguments, so that the
# JIT makes guesses, and then with wilder ones, so that they fail.

# rubocop:disable Style/GlobalVars, Style/MutableConstant, Style/SpecialGlobalVars
class Oops < StandardError; end

module Work
  STEP = 3

  def fit(x) = x > 0x7fff_ffff_ffff_ffff_ff || x < -0x7fff_ffff_ffff_ffff_ff ? x % 1_000_003 : x
  def finite(x) = x > -1e19 && x < 1e19 ? x : 0.5
  def add(x, y) = x + y
  def seven(a, b, c, d, e, f, g) = a - b + (c ^ d) - e + (f & g)
  def passing(...) = twice(...)
  def called(x, &block) = block.call(x)

  def twice(x)
    yield x
    yield x + 1
  end

  def guarded(x)
    yield x
  ensure
    $log << $!.class
  end

  def change_constant(name, value)
    Object.send(:remove_const, name)
    Object.const_set(name, value)
  end

  # What a call that is not inlined may do to the frames that wait on it.
  def meddle(seed)
    case ($round + seed) % 30
    when 0 then change_constant(:MEDDLER, MEDDLER)
    when 1 then $log << caller_locations(1, 3).map(&:lineno)
    when 2, 3 then GC.start(full_mark: false)
    when 4, 5 then raise Oops if seed.odd?
    when 6 then throw :out, 2 if seed % 3 == 0
    when 7 then Pair.attr_reader(:count)
    else Fiber.yield if $in_fiber
    end
  end
end

class Steps
  include Enumerable

  def each
    yield 1
    yield 2
  rescue Oops
    $log << :stepped
  ensure
    $log << $!.class
  end
end

module Extra
  def mix(x) = super + 1
end

class Plain
  include Work

  attr_accessor :i0, :i1, :i2, :f0

  def initialize(i, f)
    @i0, @i1, @i2, @f0, @a0 = i, 1, 2, f, [3, 1, 4, 1]
  end

  def mix(x) = x ^ @i1
  def method_missing(name, *operands) = name == :unheard_of ? operands[0] + 1 : super
  def respond_to_missing?(name, _include_private) = name == :unheard_of
end

class Swapped < Plain
  def initialize(i, f)
    @f0, @v0, @i2 = f, :a, 0
    super
  end
end

class Child < Plain
  def mix(x) = super(x + 1) - 2
end

# Its variables lie beyond the object.
class Spilled < Plain
  def initialize(i, f)
    20.times { |index| instance_variable_set(:"@padding#{index}", index) }
    super
  end
end

LIMIT = 100
SCALE = 1.5
TABLE = [2, 7, 1, 8]
REALS = [0.5, -2.0, 0.0, 1e200]
PAIRS = { 1 => 2, 3 => 4, 5 => 6 }
WORD = +"word"
TEXT = "abc\xff"
SHARED = Plain.new(5, 0.25)
GUARDED = SHARED.method(:guarded)
MEDDLER = SHARED.method(:meddle)
ADD = ->(x, y) { x + y }
OBJECTS = [Plain, Swapped, Child, Spilled, Class.new(Plain), Plain].map { |kind| kind.new(3, 1.0) } << SHARED
OBJECTS[5].freeze
WILD_INTEGERS = [0, -1, 2**31, 2**53, (2**62) - 1, -2**62, (2**62) - 3, 2**62, -2**61, 3**30, -77]
WILD_FLOATS = [0.0, -0.0, Float::NAN, Float::INFINITY, -1e300, 5e-324, 2.0**62, -2.5, 1e-100, 7]
WILD_VALUES = [nil, false, true, :a, :c, 1, 1.0, 2**64, "s", 4]
$i0, $f0, $v0, $state = 1, 1.0, nil, SEED

def below(limit) = (($state = (($state * 48_271) + 11) % 2_147_483_647) >> 8) % limit
def wild(tame, others) = below(60) < $round - 22 && below(2) == 0 ? others[below(others.size)] : tame

def arguments
  [wild(below(9), WILD_INTEGERS), wild(below(9) * 0.75, WILD_FLOATS), wild([nil, 2, :a][SEED % 3], WILD_VALUES),
   wild([1, below(5), 3, 4], [[], [6], TABLE, [1, 2].freeze, [9] * 9, nil, 6]),
   wild(OBJECTS[0], [*OBJECTS, nil, 6])]
end

def attempt(name)
  receiver = wild(OBJECTS[0], OBJECTS)
  catch(:out) { SEED.odd? ? receiver.send(name, *arguments) : receiver.send(name, *arguments) { |x, y| x - y } }
rescue StandardError => e
  [e.class, e.backtrace_locations.map(&:lineno).uniq]
end

def attempt_in_fiber(name)
  result = nil
  $in_fiber = true
  fiber = Fiber.new { result = attempt(name) }
  fiber.resume
  while fiber.alive?
    SHARED.change_constant(:LIMIT, below(9))
    fiber.resume
  end
  result
ensure
  $in_fiber = false
end

60.times do |round|
  $round = round
  Work.instance_methods.grep(/\Am\d/).sort.each do |name|
    $log = []
    result = round % 4 == 3 ? attempt_in_fiber(name) : attempt(name)
    puts "#{round} #{name} #{result.inspect} #{$log.inspect}"
  end
  # A variable that has stopped being a number would end every later call early.
  OBJECTS.each { |object| object.send(:initialize, 3, 1.0) unless object.frozen? } if round % 5 == 4
  $i0 = 1 unless $i0.is_a?(Integer)
  TABLE.select! { |item| item.is_a?(Integer) }
  REALS.fill(0.5) if round % 5 == 4
  puts SHARED.show(OLD, SHELF.first(2), SHELF.last).sum if round % 20 == 19
end
# rubocop:enable Style/GlobalVars, Style/MutableConstant, Style/SpecialGlobalVars
