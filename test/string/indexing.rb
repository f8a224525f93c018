# Indexes count characters, and what lies outside the string gives nil.
%w[hello héllö].each do |text|
  p [text[0], text[1], text[-1], text[5], text[-6], text[5, 1], text[6, 1], text[1, 3], text[1, -1], text[-2, 9]]
  p [text[1..3], text[1...3], text[3..], text[..-2], text[4..1], text[5..], text[6..], text["ll"], text["x"]]
  p [text[/l+/], text[/(l)(.)/, 2], text[/(?<last>.)\z/, "last"], text[/(x)?l/, 1], text[/(l)/, -2]]
  p [text.byteslice(1), text.byteslice(1, 2), text.byteslice(-2..), text.byteslice(9), text.getbyte(-1)]
end
long = "aé€😀" * 20
p((0...80).all? { |i| long[i] == "aé€😀"[i % 4] && long[i - 80] == long[i] && long[i..].size == 80 - i })
