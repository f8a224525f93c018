# "%f" has a short way for small numbers that are not near a tie. These lie on both sides of its limits.
[0.0, -0.0, 0.004, 0.005, 0.996, 2.675, -12.3456, 99.9949, 999_999_999.994, 1e9, 1e-10].each do |number|
  puts format("%.2f %.0f %#.0f %f %+010.3f %.9f %.10f", *[number] * 7)
end
