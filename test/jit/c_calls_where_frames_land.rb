# test: flags --jit-cc --jit-wait --jit-call-threshold=5
# test: long
# Emitted C makes a call differently where an exception or a jump may end it.
def first_even(list) = list.each { |n| return n if n.even? }

def measure(number)
  [Math.log(number).round(3), Math.sin(number).round(3), Integer(number > 10 ? "x" : "1"), first_even([1, number * 2])]
rescue ArgumentError
  Math.exp(number).round
end

p (1..40).map { |n| measure(n % 13) }.last(13)
