# A search never matches inside a character.
text = "héllo héllo"
p [text.index("l"), text.index("l", 4), text.index("l", -3), text.index("", 11), text.index("", 12), text.index(/o/)]
p [text.rindex("h"), text.rindex("h", 5), text.rindex("h", -12), text.rindex(/l/), text.rindex("")]
p [text.byteindex("l"), text.byterindex("é"), text.include?("o h"), text.include?("\xA9")]
p [text.start_with?("x", "hé"), text.start_with?("h\xC3"), text.start_with?(/h./), "é".end_with?("\xA9")]
backslash = "\\".encode("Shift_JIS")
p String.new("\x95\\", encoding: "Shift_JIS").index(backslash)
