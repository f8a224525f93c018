# A Set is the keys of a Hash, which gives it insertion order and a choice of how to compare.
class Set
  include Enumerable

  # What Set's methods need and programs must not see.
  module Support
    def self.table(set) = Primitive.hidden(set, :table) || Primitive.set_hidden(set, :table, {})

    def self.writable_table(set)
      Primitive.check_not_frozen(set)
      table(set)
    end

    def self.plain?(object) = Set === object && object.instance_of?(Set)

    def self.each_element(enumerable, &)
      return enumerable.each(&) if Primitive.yields_singly?(enumerable) || plain?(enumerable)
      return enumerable.each_entry(&) if enumerable.respond_to?(:each_entry)
      raise ArgumentError, "value must be enumerable" unless enumerable.respond_to?(:each)

      enumerable.each(&)
    end

    def self.add_all(set, enumerable)
      return each_element(enumerable) { |element| set.add(element) } unless plain?(set)
      return Primitive.hash_update(table(set), table(enumerable)) if plain?(enumerable)

      elements = table(set)
      Primitive.hash_reserve(elements, enumerable.size) if elements.empty? && Primitive.array?(enumerable)
      each_element(enumerable) { |element| elements[element] = true }
    end

    def self.checked(set) = Set === set ? set : raise(ArgumentError, "value must be a set")

    # An empty set of the same class that compares in the same way.
    def self.empty_like(set) = set.compare_by_identity? ? set.class.new.compare_by_identity : set.class.new

    def self.flatten_into(result, set, enclosing)
      raise ArgumentError, "tried to flatten recursive Set" if enclosing.any? { |outer| outer.equal?(set) }

      set.each { |element| Set === element ? flatten_into(result, element, [*enclosing, set]) : result << element }
      result
    end

    # The elements that can be reached from `start` by the edges in `neighbours`.
    def self.reachable(start, neighbours)
      found = Set[start]
      pending = [start]
      neighbours[pending.pop].each { |other| pending << other if found.add?(other) } until pending.empty?
      found
    end

    # The groups whose members all lead to one another through the block.
    def self.strong_components(set)
      neighbours = set.to_h { |from| [from, set.select { |to| !from.equal?(to) && yield(from, to) }] }
      reach = set.to_h { |element| [element, reachable(element, neighbours)] }
      set.to_set { |from| reach[from].select { |to| reach[to].include?(from) }.to_set }
    end
  end
  private_constant :Support

  def self.[](*elements) = new(elements)

  def initialize(enumerable = nil)
    Primitive.check_not_frozen(self)
    Primitive.set_hidden(self, :table, {})
    return if enumerable.nil?

    block_given? ? Support.each_element(enumerable) { |element| add(yield(element)) } : merge(enumerable)
  end

  def initialize_copy(original)
    super
    Primitive.set_hidden(self, :table, Support.table(original).dup)
    self
  end

  def size = Support.table(self).size
  alias length size
  def empty? = Support.table(self).empty?
  def to_a = Support.table(self).keys
  def join(separator = nil) = Support.table(self).keys.join(separator)

  def include?(element) = Support.table(self).key?(element)
  alias member? include?
  alias === include?

  def each
    return to_enum(:each) { size } unless block_given?

    Support.table(self).each_key { |element| yield element }
    self
  end

  def to_set(set_class = (no_class = true; Set), *arguments, &)
    Primitive.warn_deprecated("passing arguments to Set#to_set is deprecated") unless no_class
    return self if instance_of?(Set) && set_class == Set && arguments.empty? && !block_given?

    set_class.new(self, *arguments, &)
  end

  def compare_by_identity? = Support.table(self).compare_by_identity?

  def compare_by_identity
    Support.writable_table(self).compare_by_identity
    self
  end

  def add(element)
    Support.writable_table(self)[element] = true
    self
  end
  alias << add

  def add?(element)
    add(element) unless Support.writable_table(self).key?(element)
  end

  def delete(element)
    Support.writable_table(self).delete(element)
    self
  end

  def delete?(element)
    self if Support.writable_table(self).delete(element)
  end

  def clear
    Support.writable_table(self).clear
    self
  end

  def reset
    Support.writable_table(self).rehash
    self
  end

  def merge(*enumerables, **nil)
    Primitive.check_not_frozen(self)
    enumerables.each { |enumerable| Support.add_all(self, enumerable) }
    self
  end

  def subtract(enumerable)
    Primitive.check_not_frozen(self)
    table = Support.table(self)
    Support.each_element(enumerable) { |element| table.delete(element) }
    self
  end

  def replace(enumerable)
    Primitive.check_not_frozen(self)
    table = (Set === enumerable ? enumerable : self).compare_by_identity? ? {}.compare_by_identity : {}
    Support.each_element(enumerable) { |element| table[element] = true }
    Support.table(self).replace(table)
    self
  end

  def delete_if
    return to_enum(:delete_if) { size } unless block_given?

    Support.writable_table(self).delete_if { |element, _| yield element }
    self
  end

  def keep_if
    return to_enum(:keep_if) { size } unless block_given?

    delete_if { |element| !yield(element) }
  end

  def reject!(&)
    return to_enum(:reject!) { size } unless block_given?

    before = size
    self unless delete_if(&).size == before
  end

  def select!(&)
    return to_enum(:select!) { size } unless block_given?

    before = size
    self unless keep_if(&).size == before
  end
  alias filter! select!

  def collect!(&)
    return to_enum(:collect!) { size } unless block_given?

    Primitive.check_not_frozen(self)
    replace(self.class.new(self, &))
  end
  alias map! collect!

  def flatten = Support.flatten_into(self.class.new, self, [])
  def flatten! = (replace(flatten) if any?(Set))

  def |(other) = dup.merge(other)
  alias + |
  alias union |

  def -(other) = dup.subtract(other)
  alias difference -

  def &(other)
    walked, asked = Set === other && other.size > size ? [self, other] : [other, self]
    result = self.class.new
    Support.each_element(walked) { |element| result.add(element) if asked.include?(element) }
    result
  end
  alias intersection &

  def ^(other)
    result = dup
    Support.empty_like(self).merge(other).each { |element| result.delete(element) unless result.add?(element) }
    result
  end

  def subset?(other)
    return false if size > Support.checked(other).size

    theirs = Support.table(other)
    Support.table(self).each_key { |element| return false unless theirs.key?(element) }
    true
  end
  alias <= subset?

  def proper_subset?(other) = size < Support.checked(other).size && subset?(other)
  alias < proper_subset?
  def superset?(other) = Support.checked(other).subset?(self)
  alias >= superset?
  def proper_superset?(other) = Support.checked(other).proper_subset?(self)
  alias > proper_superset?

  def <=>(other)
    return unless Set === other

    order = size <=> other.size
    order if order > 0 ? superset?(other) : subset?(other)
  end

  def intersect?(other)
    walked, asked = Set === other && other.size > size ? [self, other] : [other, self]
    Support.each_element(walked) { |element| return true if asked.include?(element) }
    false
  end

  def disjoint?(other) = !intersect?(other)

  def ==(other)
    return true if equal?(other)

    Set === other && size == other.size && compare_by_identity? == other.compare_by_identity? && subset?(other)
  end
  alias eql? ==

  def hash = Support.table(self).hash

  def classify
    return to_enum(:classify) { size } unless block_given?

    groups = {}
    each { |element| (groups[yield(element)] ||= self.class.new) << element }
    groups
  end

  def divide(&block)
    return to_enum(:divide) { size } unless block

    block.arity == 2 ? Support.strong_components(self, &block) : Set.new(classify(&block).values)
  end

  def inspect
    Primitive.guard_recursion(:inspect, self) do |recursive|
      elements = recursive ? "..." : Support.table(self).keys.inspect[1..-2]
      instance_of?(Set) ? "Set[#{elements}]" : "#<#{self.class}: {#{elements}}>"
    end
  end
  alias to_s inspect
end

module Enumerable
  def to_set(set_class = (no_class = true; Set), *arguments, &)
    Primitive.warn_deprecated("passing arguments to Enumerable#to_set is deprecated") unless no_class
    set_class.new(self, *arguments, &)
  end
end
