class Parent
  %i[plain changed nested anonymous explicit].each do |name|
    define_method(name) { |*list, **keywords, &block| [list, keywords, block&.call] }
  end
end

class Child < Parent
  def plain(a, b = 2, *c, d, e: 5, **f) = super

  def changed(a, *rest, k: 1)
    a = :new
    rest = :single
    k += 1
    super
  end

  def nested(a) = [1].map { [super, eval("super(a, a)"), super() { :own }] }
  def anonymous(...) = super
  def explicit(*) = [super(), super(1, &nil), defined?(super)]
  def alone = defined?(super)
end

child = Child.new
p child.plain(1, 4) { :block }
p child.plain(1, 2, 3, 4, z: 6)
p child.changed(1, 2)
p child.nested(1) { :block }
p child.anonymous(1, a: 2) { :block }
p child.explicit(1) { :block }
p child.alone
