def first_even(list)
  list.each { |row| row.each { |n| return n if n.even? } }
  nil
end
p first_even([[1], [3, 4]])
p [1, 2, 3].map { |n| next 0, 0 if n == 2; n }
p([1, 2, 3].each { |n| break n * 10 if n == 2 })
p(Array.new(3) { break :from_new })
p -> { return 1; 2 }.call, -> { break 3 }.call, lambda { [1].each { return 4 }; 5 }.call
p -> { [1].each { return 6 }; 7 }.call

def orphan_return = proc { return 1 }
def orphan_break = proc { break 1 }
[orphan_return, orphan_break].each do |orphan|
  orphan.call
rescue LocalJumpError => e
  p e.reason
end

def by_eval
  [1].each { eval("return :evaluated") }
  :not_reached
end
p by_eval
