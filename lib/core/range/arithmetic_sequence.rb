# What Range#step returns for numbers: an Enumerator that knows its ends and its stride.
class Enumerator
  class ArithmeticSequence < Enumerator
    singleton_class.undef_method :new

    def begin = Primitive.hidden(self, :progression)[0].begin
    def end = Primitive.hidden(self, :progression)[0].end
    def exclude_end? = Primitive.hidden(self, :progression)[0].exclude_end?
    def step = Primitive.hidden(self, :progression)[2].fetch(0, 1)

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
      range, name, arguments = Primitive.hidden(self, :progression)
      "((#{range.inspect}).#{name}#{"(#{step.inspect})" unless arguments.empty?})"
    end
    alias to_s inspect
  end

  # Defined here so that it sees Call.
  def Primitive.arithmetic_sequence(range, name, arguments)
    sequence = ArithmeticSequence.allocate.__send__(:initialize, Call.new(range, name, arguments, {}, nil))
    Primitive.set_hidden(sequence, :progression, [range, name, arguments])
    sequence
  end
end
