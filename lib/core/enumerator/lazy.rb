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
    private_constant :Stage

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
      Stage.lazy(self, :map, [], -> { size }) { |out| each { |*values| out << yield(*values) } }
    end
    alias collect map

    def flat_map
      Stage.needs_block(:flat_map) unless block_given?
      Stage.lazy(self, :flat_map) do |out|
        each do |*values|
          result = yield(*values)
          elements = result.respond_to?(:force) && result.respond_to?(:each) ? result : Array.try_convert(result)
          elements ? elements.each { |element| out << element } : out << result
        end
      end
    end
    alias collect_concat flat_map

    def select
      Stage.needs_block(:select) unless block_given?
      Stage.lazy(self, :select) { |out| each_entry { |element| out << element if yield element } }
    end
    alias filter select
    alias find_all select

    def reject
      Stage.needs_block(:reject) unless block_given?
      Stage.lazy(self, :reject) { |out| each_entry { |element| out << element unless yield element } }
    end

    def filter_map
      Stage.needs_block(:filter_map) unless block_given?
      Stage.lazy(self, :filter_map) do |out|
        each do |*values|
          result = yield(*values)
          out << result if result
        end
      end
    end

    def grep(pattern)
      Stage.lazy(self, :grep, [pattern]) do |out|
        each_entry { |element| out << (block_given? ? yield(element) : element) if pattern === element }
      end
    end

    def grep_v(pattern)
      Stage.lazy(self, :grep_v, [pattern]) do |out|
        each_entry { |element| out << (block_given? ? yield(element) : element) unless pattern === element }
      end
    end

    def compact
      Stage.lazy(self, :compact) { |out| each_entry { |element| out << element unless nil.equal?(element) } }
    end

    def uniq
      Stage.lazy(self, :uniq) do |out|
        seen = Set.new
        each_entry { |element| out << element if seen.add?(block_given? ? yield(element) : element) }
      end
    end

    def take(count)
      limit = Stage.count(count, "take")
      Stage.lazy(self, :take, [count], -> { size&.then { |all| all < limit ? all : limit } }) do |out|
        left = limit
        next if left == 0

        each_entry do |element|
          out << element
          break if (left -= 1) == 0
        end
      end
    end

    def take_while
      Stage.needs_block(:take_while) unless block_given?
      Stage.lazy(self, :take_while) do |out|
        each { |*values| yield(*values) ? out << Primitive.item_from(values) : break }
      end
    end

    def drop(count)
      limit = Stage.count(count, "drop")
      Stage.lazy(self, :drop, [count], -> { size&.then { |all| all < limit ? 0 : all - limit } }) do |out|
        seen = 0
        each_entry { |element| out << element if (seen += 1) > limit }
      end
    end

    def drop_while
      Stage.needs_block(:drop_while) unless block_given?
      Stage.lazy(self, :drop_while) do |out|
        dropping = true
        each { |*values| out << Primitive.item_from(values) unless dropping &&= yield(*values) }
      end
    end

    def zip(*others)
      return super if block_given?

      columns = others.map do |other|
        Array.try_convert(other) or other.respond_to?(:each) ? other : raise(
          TypeError, "wrong argument type #{other.class} (must respond to :each)"
        )
      end
      Stage.lazy(self, :zip, others, -> { size }) { |out| eager.zip(*columns) { |row| out << row } }
    end

    def with_index(offset = 0)
      Stage.lazy(self, :with_index, [offset], -> { size }) do |out|
        eager.with_index(offset) do |element, index|
          yield element, index if block_given?
          out << (block_given? ? element : [element, index])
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
