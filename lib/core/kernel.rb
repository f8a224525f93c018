# The methods of Kernel and ObjectSpace that yield.
module Kernel
  def tap
    yield self
    self
  end

  def then
    return to_enum(:then) { 1 } unless block_given?

    yield self
  end
  alias yield_self then
end

module ObjectSpace
  def each_object(kind = BasicObject, &)
    return to_enum(:each_object, kind) unless block_given?

    Primitive.instances_of(kind).each(&).size
  end
  module_function :each_object
end

class Binding
  # The irb gem replaces this method. It is used even if the program's Gemfile leaves it out.
  def irb(...)
    Gem::BUNDLED_GEMS.force_activate("irb") if defined?(Bundler) && defined?(Gem::BUNDLED_GEMS)
    require "irb"
    irb(...)
  end
  alias irb irb # So that -w does not report the replacement.
end
