# An object's singleton class answers to its class's class methods, and freezes with the object.
class Gadget
  def self.kind = :gadget
  def use = :plain
end

gadget = Gadget.new
singleton = gadget.singleton_class
p singleton.kind, singleton.is_a?(Gadget.singleton_class), singleton.attached_object.equal?(gadget)
p singleton.singleton_methods(false), singleton.class, singleton.singleton_class?
gadget.define_singleton_method(:use) { :special }
p gadget.use, gadget.singleton_methods, gadget.public_methods(false), gadget.singleton_method(:use).super_method.call
gadget.freeze
p singleton.frozen?, Gadget.frozen?, Gadget.singleton_class.frozen?
p((gadget.extend(Comparable) rescue $!.class))
