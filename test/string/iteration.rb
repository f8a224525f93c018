# Dividing a string into bytes, characters and lines.
p "aé\xFF".bytes, "aé\xFF".chars, "aé😀".codepoints, "aé".each_char.size, "aé".each_byte.size
text = "one\r\ntwo\n\n\nthree"
p text.lines, text.lines(chomp: true), text.lines(""), text.lines("", chomp: true), text.lines("e"), text.lines(nil)
growing = +"ab"
growing.each_char { |character| growing << character }
p growing
