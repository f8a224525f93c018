# arity and parameters, for methods, lambdas and procs.
class Shapes
  attr_accessor :size

  def full(first, second = 1, *rest, last, needed:, wanted: 2, **others, &block) = nil
  def anonymous(*, **, &) = nil
  def forwarding(...) = nil
  def closed(only, **nil) = nil
  def optional_keyword(key: 1) = key
end

%i[size size= full anonymous forwarding closed optional_keyword].each do |name|
  method = Shapes.instance_method(name)
  p [name, method.arity, method.parameters]
end
[proc {}, proc { |a| }, proc { |a, b = 1| }, proc { |a = 1| }, proc { |(a, b), *c| }, proc { it }, proc { _2 },
 proc { |key: 1| }, ->(a = 1) {}, -> { it }, :size.to_proc, 1.method(:+).to_proc].each do |body|
  p [body.arity, body.lambda?, body.parameters]
end
