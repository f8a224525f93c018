# What Range#step and Numeric#step return for numbers: an Enumerator that knows its ends and its stride.
class Enumerator
  class ArithmeticSequence < Enumerator
    singleton_class.undef_method :new

    def self.allocate = raise(TypeError, "allocator undefined for #{self}")

    def begin = Primitive.hidden(self, :progression)[0]
    def end = Primitive.hidden(self, :progression)[1]
    def exclude_end? = Primitive.hidden(self, :progression)[3]
    def step = Primitive.hidden(self, :progression)[2]

    def each(&)
      raise TypeError, "can't iterate from NilClass" if block_given? && !self.begin

      Primitive.step_numbers(self.begin, self.end, step, exclude_end?, &) if block_given?
      self
    end

    def size = Primitive.step_count(self.begin, self.end, step, exclude_end?)

    def last(count = (no_count = true; 1))
      raise RangeError, "cannot get the last element of endless arithmetic sequence" unless self.end

      count = Primitive.to_index(count)
      raise ArgumentError, "negative array size" if count < 0

      total = size
      numbers = ([total - count, 0].max...total).map { |i| self.begin + (i * step) }
      no_count ? numbers.first : numbers
    end

    def ==(other)
      ArithmeticSequence === other && self.begin == other.begin && self.end == other.end && step == other.step &&
        exclude_end? == other.exclude_end?
    end
    alias === ==
    alias eql? ==

    def hash = [self.begin, self.end, step, exclude_end?].hash

    def inspect
      receiver, name, arguments, keywords = Primitive.hidden(self, :origin)
      texts = arguments.map(&:inspect) + keywords.map { |key, value| "#{key}: #{value.inspect}" }
      subject = Range === receiver ? "(#{receiver.inspect})" : receiver.inspect
      "(#{subject}.#{name}#{"(#{texts.join(", ")})" unless texts.empty?})"
    end
    alias to_s inspect
  end

  # Defined here so that it sees Call. `progression` is [begin, end, step, exclude_end?].
  def Primitive.arithmetic_sequence(receiver, name, arguments, keywords, progression)
    sequence = Primitive.allocate(ArithmeticSequence)
    sequence.__send__(:initialize, Call.new(receiver, name, arguments, keywords, nil))
    Primitive.set_hidden(sequence, :origin, [receiver, name, arguments, keywords])
    Primitive.set_hidden(sequence, :progression, progression)
    sequence
  end
end
