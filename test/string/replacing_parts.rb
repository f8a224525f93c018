# Assigning to part of a string, and the errors for a part that is not there.
def edit
  text = +"héllo"
  yield text
  p text
rescue IndexError, RangeError => e
  p e
end

edit { |text| text[1] = "e" }
edit { |text| text[5] = "!" }
edit { |text| text[6] = "!" }
edit { |text| text[1, 3] = text }
edit { |text| text[1, -1] = "" }
edit { |text| text[..1] = "" }
edit { |text| text[9..] = "" }
edit { |text| text["ll"] = "L" }
edit { |text| text["x"] = "L" }
edit { |text| text[/(l)(o)/, 2] = "ö" }
edit { |text| text[/(x)?o/, 1] = "" }
edit { |text| text.insert(-2, "-").insert(0, "<").insert(-1, ">") }
edit { |text| p text.slice!(0), text.slice!(-2..), text.slice!(9) }
edit { |text| text.bytesplice(1, 2, "e") }
edit { |text| text.bytesplice(2, 1, "e") }
edit { |text| text.setbyte(0, 256 + 72) }
edit { |text| text.prepend(text, "|").concat("|", text, 33) }
