a, b = 1, 2
a, b = b, a
p [a, b]
a, b, c = 1
p [a, b, c]
a, (b, *c), d = 1, [2, 3, 4], 5
p [a, b, c, d]
a, *b, c, d = 1, 2
p [a, b, c, d]
*a, b = 1, 2, 3
p [a, b]
a, = [7, 8]
p a
*, a = [7, 8]
p a
a = *nil
b = *1..3
p [a, b]
p((a, b = 5, 6))
p((a, b = 7))

pair = Object.new
def pair.to_ary = %i[left right]
a, b = pair
p [a, b]

list = [1, 2]
list[1], list[0] = list
p list

def noted(value)
  print value.inspect, " "
  value
end
noted([0])[noted(0)], (noted({})[noted(:k)], c) = noted(1), noted([2, 3])
puts

def from_own_array(a)
  a, b = a
  [a, b]
end
p from_own_array([1, 2])

@x, $y, Z = 1, 2, 3
p [@x, $y, Z]
