["12", "012", "0x1f", "1_000", " 7\n", "1.5", "-0.0", ".5", "123456789012345.6", "1e3", "", "1\0", "x", "1__0"].each do |text|
  p [text, Integer(text, exception: false), Float(text, exception: false), text.to_i, text.to_f]
end
