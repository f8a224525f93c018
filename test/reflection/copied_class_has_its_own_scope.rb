class Original
  LIMIT = 1
  @@count = 1
  def limits = [LIMIT, [0].map { LIMIT }, @@count]
  def nesting = Module.nesting
  ruby2_keywords def pass(*arguments) = take(*arguments)
  def take(key:) = key
end

Original.new.limits
Copy = Original.dup
Copy.send(:remove_const, :LIMIT)
Copy::LIMIT = 2
Copy.class_variable_set(:@@count, 3)
p Copy.new.limits, Original.new.limits, Copy.new.nesting, Copy.new.pass(key: 4)
