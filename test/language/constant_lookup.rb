TOP = WHERE = :top

module Mixin
  MIXED = :mixin
end

class Parent
  WHERE = INHERITED = :parent
  SECRET = :secret
  private_constant :SECRET
end

module Outer
  WHERE = :lexical

  class Child < Parent
    include Mixin
    p [WHERE, INHERITED, MIXED, TOP, SECRET, ::WHERE]

    class << self
      p [WHERE, defined?(INHERITED)]
    end
  end
end

class Outer::Child
  p WHERE
  def self.read = INHERITED
end

p Outer::Child.read
Outer::Child::INHERITED = :own
p Outer::Child.read
p Parent.class_eval { WHERE }, Parent.class_eval("WHERE"), Parent.new.instance_eval("WHERE")

[-> { Parent::SECRET }, -> { Parent::TOP }, -> { Outer::TOP }, -> { Missing }, -> { 1::A }].each do |lookup|
  lookup.call
rescue NameError, TypeError => e
  puts e.message
end

def Outer.const_missing(name) = [name, @asked = (@asked || 0) + 1]
2.times { p Outer::Anything }
