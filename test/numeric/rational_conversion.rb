def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p [0.1.to_r, 1e20.to_r, 0.75.numerator, 0.75.denominator, Float::INFINITY.denominator, nil.to_r, 3.to_r]
p [0.3.rationalize, 3.14159.rationalize(0.001), -3.14.rationalize(1 / 100r), (1 / 3r).rationalize(0)]
p [Rational(1.5, 2), Rational("1/2", "1/3"), Rational(Complex(3, 0)), Rational(2, -4), Rational("x", exception: false)]
[" 1/3 ", "-1.25e-2", "1_0/2_0", "1.5/.5", "1/3x", "1/-3", "1__0", "", "1/0"].each do |text|
  attempt { text.to_r }
  attempt { Rational(text) }
end
attempt { Rational(nil) }
attempt { Rational(:one) }
attempt { Rational(1i) }
attempt { Float::NAN.to_r }
