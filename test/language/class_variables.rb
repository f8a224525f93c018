class Parent
  @@shared = 1
  def self.shared = @@shared

  class << self
    def from_singleton = @@shared
  end
end

class Child < Parent
  @@shared += 1
  @@own = 1
  def self.own = @@own
  def self.missing = @@missing
end
p Parent.shared, Parent.from_singleton

class Parent
  @@own = 2
end

[-> { Child.own }, -> { Child.missing }, -> { @@top }].each do |read|
  read.call
rescue NameError, RuntimeError => e
  puts e.message
end
