# The quotient of each pair rounds up to a whole number, or is too large to be exact.
[[0.3, 0.1], [0.6, 0.2], [1.0, 0.1], [7.0, 0.7], [1e15, 0.3], [1e300, 7.0], [6.0, 3.0], [2.5, Float::INFINITY]].each do |x, y|
  p [x % y, -x % y, x % -y, -x % -y]
end
