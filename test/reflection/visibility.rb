# A bare `private` governs attributes and define_method, and a subclass can change an inherited method's visibility.
class Vault
  def shown = 1

  private

  attr_reader :code

  define_method(:spare) { 2 }
  p public(:spare), protected(:code, :shown)
end

class Window < Vault
  public :shown
end

module Tools
  module_function

  def hammer = :bang
end

p Vault.public_instance_methods(false), Vault.protected_instance_methods(false).sort
p Window.new.shown, Window.instance_method(:shown).owner, Vault.public_method_defined?(:shown)
p Tools.hammer, Tools.private_instance_methods, Tools.singleton_methods
Vault.private_class_method :new
puts((Vault.new rescue $!.message))
puts((Vault.send(:private, :nothing) rescue $!.message))
