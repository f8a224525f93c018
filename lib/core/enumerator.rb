# An Enumerator is a call that has not been given its block yet.
class Enumerator
  include Enumerable

  # The call itself. `size` is a number, nil, or something that computes one from the call's arguments.
  class Call
    def initialize(receiver, name, arguments, keywords, size)
      @receiver = receiver
      @name = name
      @arguments = arguments
      @keywords = keywords
      @size = size
    end

    def self.of(enumerator) = Primitive.hidden(enumerator, :call) || Support.uninitialized("enumerator")

    def self.of_each(receiver, size) = new(receiver, :each, [], {}, size)

    def receiver = @receiver

    def run(&) = @receiver.__send__(@name, *@arguments, **@keywords, &)

    def size = @size.respond_to?(:call) ? @size.call(*@arguments, **@keywords) : @size

    def with_more(arguments, keywords)
      Call.new(@receiver, @name, @arguments + arguments, @keywords.merge(keywords), nil)
    end

    def inspect = @name ? "#{@receiver.inspect}:#{@name}#{inspect_arguments}" : @receiver.inspect

    def inspect_arguments
      texts = @arguments.map(&:inspect)
      texts << @keywords.inspect[1..-2] unless @keywords.empty?
      texts.empty? ? "" : "(#{texts.join(", ")})"
    end
  end

  # External iteration: the call runs in a fiber, which stops at each element.
  class Cursor
    def self.of(enumerator)
      Primitive.check_not_frozen(enumerator)
      Primitive.hidden(enumerator, :cursor) || Primitive.set_hidden(enumerator, :cursor, new(enumerator))
    end

    def initialize(enumerator)
      @enumerator = enumerator
      @fiber = @ahead = @fed = @finished = nil
    end

    def under_way? = @fiber && !@finished

    def peek = @ahead ||= advance

    def take
      values = peek
      @ahead = nil
      values
    end

    def feed(value)
      raise TypeError, "feed value already set" if @fed

      @fed = [value]
    end

    private

    # A fiber that an exception ended is replaced, so the iteration starts again. What the program itself gives to
    # Fiber.yield counts as an item.
    def advance
      unless @finished
        @fiber = Fiber.new { run } unless @fiber&.alive?
        values = @fiber.resume
      end
      raise stop_iteration if @finished

      Primitive.array?(values) ? values : [values]
    end

    def stop_iteration
      exception = StopIteration.new("iteration reached an end")
      Primitive.set_hidden(exception, :result, @finished[0])
      exception
    end

    def run
      result = @enumerator.each do |*values|
        Fiber.yield(values)
        answer, = @fed
        @fed = nil
        answer
      end
      @finished = [result]
      nil
    end
  end

  # What the other classes here need and programs must not see.
  module Support
    def self.checked_size(size)
      size.nil? || size.respond_to?(:call) || size == Float::INFINITY ? size : Primitive.to_index(size)
    end

    def self.uninitialized(what) = raise(ArgumentError, "uninitialized #{what}")

    # "#<Enumerator: ...>" around what `state` prints as, unless that would go on for ever.
    def self.describe(enumerator, state)
      return "#<#{enumerator.class}: uninitialized>" unless state

      Primitive.guard_recursion(:inspect, enumerator) do |again|
        "#<#{enumerator.class}: #{again ? "..." : state.inspect}>"
      end
    end
  end

  private_constant :Call, :Cursor, :Support

  # What the block of Enumerator.new hands its elements to.
  class Yielder
    def initialize(&block)
      raise LocalJumpError, "no block given" unless block

      @block = block
      self
    end

    def yield(*values) = @block.call(*values)

    def <<(value)
      @block.call(value)
      self
    end

    def to_proc = method(:yield).to_proc
  end

  # The receiver of an Enumerator that was made from a block.
  class Generator
    include Enumerable

    def initialize(&block)
      raise LocalJumpError, "no block given" unless block

      @block = block
      self
    end

    def each(*arguments, **keywords, &) = @block.call(Yielder.new(&), *arguments, **keywords)

    def inspect = to_s
  end

  # The receiver of Enumerator.produce.
  class Producer
    def initialize(initial, successor)
      @initial = initial
      @successor = successor
    end

    def each
      value = @initial.empty? ? @successor.call : @initial[0]
      while true
        yield value
        value = @successor.call(value)
      end
    rescue StopIteration
      value
    end

    def inspect = to_s
  end

  def self.produce(*initial, size: Float::INFINITY, &successor)
    raise ArgumentError, "no block given" unless successor
    raise ArgumentError, "wrong number of arguments (given #{initial.size}, expected 0..1)" if initial.size > 1

    Enumerator.new(Call.of_each(Producer.new(initial, successor), Support.checked_size(size)))
  end

  # The core library passes a Call in place of the size and the block.
  def initialize(size = nil, &)
    raise ArgumentError, "no block given" unless block_given? || Call === size

    Primitive.check_not_frozen(self)
    Primitive.set_hidden(self, :call, Call === size ? size : Call.of_each(Generator.new(&), Support.checked_size(size)))
    self
  end

  def initialize_copy(original)
    raise TypeError, "can't copy execution context" if Primitive.hidden(original, :cursor)&.under_way?

    super
    Primitive.set_hidden(self, :call, Primitive.hidden(original, :call))
    Primitive.set_hidden(self, :cursor, nil)
    self
  end

  def each(*arguments, **keywords, &)
    call = Call.of(self)
    return block_given? ? call.run(&) : self if arguments.empty? && keywords.empty?

    call = call.with_more(arguments, keywords)
    block_given? ? call.run(&) : Enumerator.new(call)
  end

  def size = Call.of(self).size

  def with_index(offset = (missing = true))
    return to_enum(:with_index, *(missing ? [] : [offset])) { size } unless block_given?

    index = missing || offset.nil? ? -1 : (Primitive.fixnum?(offset) ? offset : Primitive.to_integer(offset)) - 1
    each { |*values| yield Primitive.item_from(values), index += 1 }
  end

  def each_with_index
    return to_enum(:each_with_index) { size } unless block_given?

    index = -1
    each { |*values| yield Primitive.item_from(values), index += 1 }
  end

  def with_object(memo)
    return to_enum(:with_object, memo) { size } unless block_given?

    each { |*values| yield Primitive.item_from(values), memo }
    memo
  end
  alias each_with_object with_object

  def next_values = Cursor.of(self).take
  def peek_values = Cursor.of(self).peek.dup
  def next = Primitive.item_from(next_values)
  def peek = Primitive.item_from(peek_values)

  def feed(value)
    Cursor.of(self).feed(value)
    nil
  end

  def rewind
    Primitive.check_not_frozen(self)
    Primitive.set_hidden(self, :cursor, nil)
    receiver = Call.of(self).receiver
    receiver.rewind if receiver.respond_to?(:rewind)
    self
  end

  def +(other) = Chain.new(self, other)

  def inspect = Support.describe(self, Primitive.hidden(self, :call))

  # Opened here so that it sees the private constants.
  module ::Kernel
    def to_enum(name = :each, *arguments, **keywords, &size)
      Enumerator.new(Call.new(self, name, arguments, keywords, size))
    end
    alias enum_for to_enum

    def loop
      return to_enum(:loop) { Float::INFINITY } unless block_given?

      begin
        yield while true
      rescue StopIteration => e
        e.result
      end
    end
    module_function :loop
  end
end
