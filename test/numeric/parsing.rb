# Integer() and Float() take a whole String or nothing; to_i and to_f take what they can.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

["42", " -1_000\n", "0x1f", "0b11", "017", "1__0", "12abc", "", "1.5e3", ".5", "1e", "9" * 25].each do |text|
  p [text, Integer(text, exception: false), text.to_i, Float(text, exception: false), text.to_f]
end
p Integer("zz", 36), "0xff".to_i(16), Integer(3.9), Float(2**70), 255.to_s(2), (-(36**20)).to_s(36)
puts(failure { Integer("1.5") })
puts(failure { Float("one") })
puts(failure { Integer(nil) })
puts(failure { Integer(1, 2) })
puts(failure { 1.to_s(37) })
p "0e999999999".to_r, Rational("0.0e-999999999")
