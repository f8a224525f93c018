# Currying and composing procs and methods.
class Proc
  module Combining
    def self.callable(object)
      return object if Proc === object || Method === object || object.respond_to?(:call, true)

      raise TypeError, "callable object is expected"
    end

    def self.compose(first, second, strict)
      return ->(*args, **keywords, &block) { second.call(first.call(*args, **keywords, &block)) } if strict

      proc { |*args, **keywords, &block| second.call(first.call(*args, **keywords, &block)) }
    end

    def self.check_count(body, count)
      kinds = body.parameters.map(&:first)
      least = body.arity < 0 ? -body.arity - 1 : body.arity
      most = kinds.include?(:rest) ? nil : least + kinds.count(:opt)
      return if count >= least && (most.nil? || count <= most)

      expected = most == least ? least : "#{least}#{most ? "..#{most}" : "+"}"
      raise ArgumentError, "wrong number of arguments (given #{count}, expected #{expected})"
    end

    def self.curry(body, count, given)
      return ->(*args) { Combining.apply(body, count, given + args) } if body.lambda?

      proc { |*args| Combining.apply(body, count, given + args) }
    end

    def self.apply(body, count, given) = given.size >= count ? body.call(*given) : curry(body, count, given)
  end
  private_constant :Combining

  def >>(other) = Combining.compose(self, Combining.callable(other), lambda?)
  def <<(other) = Combining.compose(Combining.callable(other), self, !(Proc === other) || other.lambda?)

  def curry(count = nil)
    return Combining.curry(self, arity < 0 ? -arity - 1 : arity, []) if count.nil?

    count = Integer(count)
    Combining.check_count(self, count) if lambda?
    Combining.curry(self, count, [])
  end
end

class Method
  def >>(other) = to_proc >> other
  def <<(other) = to_proc << other
  def curry(count = nil) = to_proc.curry(count)
end
