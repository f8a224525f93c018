# Enumerators over several enumerables.
class Enumerator
  # One after another.
  class Chain < Enumerator
    def initialize(*parts)
      @parts = parts
      @started = 0
      self
    end

    def each(*arguments, &)
      return arguments.empty? ? self : to_enum(:each, *arguments) unless block_given?

      (@parts || Support.uninitialized("chain")).each_with_index do |part, index|
        @started = index + 1
        part.each(*arguments, &)
      end
      self
    end

    def size
      (@parts || Support.uninitialized("chain")).sum do |part|
        size = Primitive.size_if_known(part)
        Integer === size ? size : (return size)
      end
    end

    def rewind
      @parts.first(@started).reverse_each { |part| part.rewind if part.respond_to?(:rewind) }
      @started = 0
      Primitive.set_hidden(self, :cursor, nil)
      self
    end

    def inspect = Support.describe(self, @parts)
  end

  # Every way to take one element from each.
  class Product < Enumerator
    def initialize(*parts, **nil)
      @parts = parts
      self
    end

    def initialize_copy(original)
      return self if equal?(original)

      super
      @parts = original.instance_variable_get(:@parts) || Support.uninitialized("product")
      self
    end

    def each
      return self unless block_given?

      extend_tuple = lambda do |tuple|
        next yield tuple if tuple.size == @parts.size

        @parts[tuple.size].each_entry { |element| extend_tuple.call([*tuple, element]) }
      end
      extend_tuple.call([])
      self
    end

    def size
      sizes = @parts.map { |part| Primitive.size_if_known(part) }
      return 0 if sizes.include?(0)

      sizes.inject(1, :*) if sizes.all? { |size| Integer === size || size == Float::INFINITY }
    end

    def rewind
      @parts.each { |part| part.rewind if part.respond_to?(:rewind) }
      Primitive.set_hidden(self, :cursor, nil)
      self
    end

    def inspect = Support.describe(self, @parts)
  end

  def self.product(*parts, **keywords, &)
    raise ArgumentError, "unknown keywords: #{keywords.keys.map(&:inspect).join(", ")}" unless keywords.empty?

    product = Product.new(*parts)
    return product unless block_given?

    product.each(&)
    nil
  end
end

module Enumerable
  def chain(*others) = Enumerator::Chain.new(self, *others)
end
