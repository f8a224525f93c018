class Base
  def self.inherited(heir) = puts("inherited #{heir.name}")
  def self.method_added(name) = puts("added #{name}")
  def self.method_undefined(name) = puts("undefined #{name}")
end

module Outer
  def self.const_added(name) = puts("constant #{name}")

  class Heir < Base
    def one = 1
    alias two one
    undef one

    private

    def hidden = 1
  end
end
p Outer::Heir.new.two, Outer::Heir.private_instance_methods(false)
p(class Outer::Heir; :value; end, class << Outer; self; end, def top = 1)
p Object.private_method_defined?(:top)

module Tools
  module_function

  def helper = :helped
end
p Tools.helper, Tools.private_instance_methods

object = Object.new
object.instance_eval { def own = :own }
p object.singleton_methods

["class Outer; end", "module Base; end", "class Outer::Heir < String; end", "class A < 1; end", "class nil::A; end",
 "class << 1; end", "class Base; alias a missing; end", "module Tools; undef missing; end",
 "Tools.freeze; module Tools; def a = 1; end"].each do |code|
  eval(code)
rescue TypeError, NameError, FrozenError => e
  puts "#{e.class}: #{e.message.lines[0]}"
end
