class Enumerator
  # Each operation gives a new Lazy, whose generator pulls from the one before only while it is iterated.
  # A generator's locals are the operation's state, so every iteration starts afresh.
  class Lazy < Enumerator
    # A Call to a generator that prints as the operation it stands for.
    class Stage < Call
      def self.lazy(source, name, arguments = [], size = nil, &)
        Lazy.new(new(Generator.new(&), size, Call.new(source, name, arguments, {}, nil)))
      end

      def self.needs_block(name) = raise(ArgumentError, "tried to call lazy #{name} without a block")

      def self.count(value, verb)
        count = Primitive.to_index(value)
        count < 0 ? raise(ArgumentError, "attempt to #{verb} negative size") : count
      end

      def initialize(generator, size, operation)
        super(generator, :each, [], {}, size)
        @operation = operation
      end

      def inspect = @operation.inspect
    end

    # Values that were yielded together stay apart from one operation to the next, and leave the last as one Array.
    class Operation < Stage
      alias pull run

      def run = pull { |*values| yield Primitive.item_from(values) }

      def self.each(lazy, &)
        call = Call.of(lazy)
        Operation === call ? call.pull(&) : call.run(&)
      end

      # Hands on the elements for which the block is true.
      def self.sieve(lazy, out) = each(lazy) { |*values| out.yield(*values) if yield Primitive.item_from(values) }
    end
    private_constant :Stage, :Operation

    def initialize(source, size = nil)
      return super(source, &nil) if Call === source
      raise ArgumentError, "tried to call lazy new without a block" unless block_given?

      generator = Generator.new { |out, *arguments| source.each(*arguments) { |*values| yield out, *values } }
      super(Stage.new(generator, size, Call.of_each(source, nil)), &nil)
    end

    def lazy = self
    def force(...) = to_a(...)
    def eager = Enumerator.new(Call.of_each(self, -> { size }))

    # The operations that are lazy here would ignore the block, so Enumerable's own are called.
    def to_enum(name = :each, *arguments, **keywords, &size)
      is_lazy = Lazy.method_defined?(name, false) && Enumerator.method_defined?(name)
      Stage.lazy(self, name, arguments, size && -> { size.call(*arguments, **keywords) }) do |out|
        (is_lazy ? eager : self).__send__(name, *arguments, **keywords) { |*values| out.yield(*values) }
      end
    end
    alias enum_for to_enum

    def map
      Stage.needs_block(:map) unless block_given?
      Operation.lazy(self, :map, [], -> { size }) do |out|
        Operation.each(self) { |*values| out << yield(*values) }
      end
    end
    alias collect map

    def flat_map
      Stage.needs_block(:flat_map) unless block_given?
      Operation.lazy(self, :flat_map) do |out|
        Operation.each(self) do |*values|
          result = yield(*values)
          elements = result.respond_to?(:force) && result.respond_to?(:each) ? result : Array.try_convert(result)
          elements ? elements.each { |element| out << element } : out << result
        end
      end
    end
    alias collect_concat flat_map

    def select
      Stage.needs_block(:select) unless block_given?
      Operation.lazy(self, :select) { |out| Operation.sieve(self, out) { |element| yield element } }
    end
    alias filter select
    alias find_all select

    def reject
      Stage.needs_block(:reject) unless block_given?
      Operation.lazy(self, :reject) { |out| Operation.sieve(self, out) { |element| !yield(element) } }
    end

    def filter_map
      Stage.needs_block(:filter_map) unless block_given?
      Operation.lazy(self, :filter_map) do |out|
        Operation.each(self) do |*values|
          result = yield(*values)
          out << result if result
        end
      end
    end

    def grep(pattern)
      Operation.lazy(self, :grep, [pattern]) do |out|
        next Operation.sieve(self, out) { |element| pattern === element } unless block_given?

        each_entry { |element| out << yield(element) if pattern === element }
      end
    end

    def grep_v(pattern)
      Operation.lazy(self, :grep_v, [pattern]) do |out|
        next Operation.sieve(self, out) { |element| !(pattern === element) } unless block_given?

        each_entry { |element| out << yield(element) unless pattern === element }
      end
    end

    def compact
      Operation.lazy(self, :compact) { |out| Operation.sieve(self, out) { |element| !nil.equal?(element) } }
    end

    def uniq
      Operation.lazy(self, :uniq) do |out|
        seen = Set.new
        Operation.sieve(self, out) { |element| seen.add?(block_given? ? yield(element) : element) }
      end
    end

    def take(count)
      limit = Stage.count(count, "take")
      Operation.lazy(self, :take, [count], -> { size&.then { |all| all < limit ? all : limit } }) do |out|
        left = limit
        next if left == 0

        Operation.each(self) do |*values|
          out.yield(*values)
          break if (left -= 1) == 0
        end
      end
    end

    def take_while
      Stage.needs_block(:take_while) unless block_given?
      Operation.lazy(self, :take_while) do |out|
        Operation.each(self) { |*values| yield(*values) ? out.yield(*values) : break }
      end
    end

    def drop(count)
      limit = Stage.count(count, "drop")
      Operation.lazy(self, :drop, [count], -> { size&.then { |all| all < limit ? 0 : all - limit } }) do |out|
        seen = 0
        Operation.sieve(self, out) { (seen += 1) > limit }
      end
    end

    def drop_while
      Stage.needs_block(:drop_while) unless block_given?
      Operation.lazy(self, :drop_while) do |out|
        dropping = true
        Operation.each(self) { |*values| out.yield(*values) unless dropping &&= yield(*values) }
      end
    end

    def zip(*others)
      return super if block_given?

      columns = others.map do |other|
        Array.try_convert(other) or other.respond_to?(:each) ? other : raise(
          TypeError, "wrong argument type #{other.class} (must respond to :each)"
        )
      end
      Operation.lazy(self, :zip, others, -> { size }) { |out| eager.zip(*columns) { |row| out.yield(*row) } }
    end

    def with_index(offset = 0)
      Operation.lazy(self, :with_index, [offset], -> { size }) do |out|
        eager.with_index(offset) do |element, index|
          next out.yield(element, index) unless block_given?

          yield element, index
          out << element
        end
      end
    end

    def each_with_index(&) = with_index(0, &)

    def chunk
      return Lazy.new(Call.new(self, :chunk, [], {}, -> { size })) unless block_given?

      chunks = super
      Stage.lazy(chunks, nil) { |out| chunks.each { |chunk| out << chunk } }
    end

    def chunk_while(...) = super.lazy
    def slice_after(...) = super.lazy
    def slice_before(...) = super.lazy
    def slice_when(...) = super.lazy
    def chain(...) = super.lazy
    def +(other) = super.lazy

    # Opened here so that it sees the private constants.
    module ::Enumerable
      def lazy
        Stage.lazy(self, nil, [], -> { Primitive.size_if_known(self) }) do |out, *arguments|
          each(*arguments) { |*values| out.yield(*values) }
        end
      end
    end
  end
end
