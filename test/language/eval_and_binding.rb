def scope(a, *, k: 2, &)
  b = 3
  binding
end

kept = scope(1)
p kept.local_variables, kept.eval("a + b + k")
kept.eval("fresh = 4")
kept.local_variable_set(:if, 5)
copy = kept.dup
copy.eval("a = 6; only_in_copy = 7")
p kept.eval("[a, fresh]"), kept.local_variable_get(:if), kept.local_variable_defined?(:only_in_copy)

x = 1
eval("x += 1; y = 1")
[1].each { eval("[2].each { |n| eval('x += n') }") }
p x, defined?(y), TOPLEVEL_BINDING.local_variable_get(:x)
p eval("[__FILE__, __LINE__]", nil, "named.rb", 7)

def closure(secret) = proc {}
p closure(:found).binding.local_variable_get(:secret)

def by_another_name(value)
  send(:eval, "value += 1")
  value
end
p by_another_name(1)

class Box
  def initialize = @content = 1
end
Box.class_eval("def content = @content + #{x}; LIMIT = x")
p Box.new.content, Box::LIMIT, Box.new.instance_eval("@content + x")

[-> { kept.local_variable_get(:$a) }, -> { eval("1", 2) }].each do |attempt|
  attempt.call
rescue NameError, TypeError => e
  puts e.message.sub(/0x\h+/, "")
end
