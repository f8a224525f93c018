class Animal
  def self.kingdom = :animals

  class << self
    class << self
      def above = :above
    end
  end
end

class Cat < Animal; end

p Cat.new.singleton_class.kingdom, Cat.singleton_class.above
p Cat.singleton_class.is_a?(Class.singleton_class)

module Tools
  eval("private")
  def stays_public = 1
end
p Tools.instance_methods
