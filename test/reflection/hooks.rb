# Mixing in, subclassing and changing methods call their hooks, in order.
module Loud
  %i[included extended prepended].each { |hook| define_singleton_method(hook) { |host| p [hook, host] } }
end

class Base
  %i[inherited method_added method_removed method_undefined singleton_method_added const_added].each do |hook|
    define_singleton_method(hook) { |subject| p [hook, subject] }
  end
end

class Heir < Base
  include Loud
  extend Loud
  attr_accessor :size
  define_method(:twice) { size * 2 }
  alias_method :double, :twice
  remove_method :twice
  undef_method :size=
  const_set :LIMIT, 1
end
p Heir.ancestors.first(3), Base.subclasses, Heir.instance_methods(false).sort, Heir.undefined_instance_methods
p Heir < Base, Base < Heir, Heir <=> String, Heir.singleton_class.include?(Loud)
