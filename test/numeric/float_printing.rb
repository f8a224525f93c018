# A Float prints with the fewest digits that read back as the same Float.
p 0.1, 0.1 + 0.2, 1.0 / 3, 100.0, -0.0, 1e15, 1e16, 123_456_789_012_345.6, 1_234_567_890_123_456.8, 0.0001, 0.00001
p 1e23, 2.0**-44, 5e-324, Float::MIN, Float::MAX, Float::EPSILON, 9_007_199_254_740_993.0
p Float::INFINITY, -Float::INFINITY, Float::NAN
p((-1074..1023).step(23).all? { |power| (2.0**power).to_s.to_f.eql?(2.0**power) })
