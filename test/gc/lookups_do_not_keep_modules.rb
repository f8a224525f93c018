# test: long
# String and Object last, and have been asked for methods on behalf of modules that do not.
MADE = ObjectSpace::WeakMap.new

def survivors
  answers = Array.new(200) { |number| yield(MADE[number] = Module.new) }
  2.times { GC.start }
  [answers.uniq, MADE.size < 50]
end

p(survivors do |made|
  made.module_eval("refine(String) { def size = super + 1 }", __FILE__, __LINE__)
  Thread.current[:made] = made
  load "./fixtures/using.rb"
  Thread.current[:answer]
end)

p(survivors do |made|
  made.module_eval("def frozen? = !super", __FILE__, __LINE__)
  made.instance_method(:frozen?).bind_call(Object.new)
end)
