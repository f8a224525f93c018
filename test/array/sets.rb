# Set operations keep order and go by eql?, whether the arrays are scanned or hashed.
[3, 40].each do |size|
  left = [1.0, *1..size, 2, "a"]
  right = ["a", 1, *(size - 1)..(size * 2)]
  p (left - right).first(3), (left & right), (left | right).size, left.intersect?(right), left.uniq.size
end
p [1, 2, 3].difference([1], [3]), [1].union([2], [1, 3]), [1, 2, 3].intersection([3, 2], [2]), [1].intersect?([1.0])
