# frozen_string_literal: true

require "core_cases"

CoreCases.run("String", <<~'CASES') do |size|
  text + text
  text * 3
  text == copy
  text <=> copy
  text.dup
  text.upcase
  accented.upcase
  text.reverse
  accented.reverse
  accented.length
  text.include?("zebra")
  text.index("zebra")
  text.rindex("zebra")
  text.split
  text.split("a")
  text.chars
  accented.chars
  text.bytes
  lines.lines
  text.tr("a-m", "n-z")
  text.delete("aeiou")
  text.count("aeiou")
  text.squeeze
  text.sub("ra", "x")
  text.gsub("a", "xy")
  text.inspect
  (text + "é").force_encoding("UTF-8").valid_encoding?
  text.unpack("C*")
  n = 0; text.each_char { |c| n += 1 if c == "a" }; n
  n = 0; text.each_byte { |b| n += b }; n
  n = 0; lines.each_line { |line| n += line.size }; n
  n = 0; text.size.times { |i| n += text[i].ord }; n
  s = text.b; s.bytesize.times { |i| s.setbyte(i, s.getbyte(i) ^ 1) }; s
  s = accented; n = 0; (n += s[0].ord; s = s[8..] || "") until s.empty?; n
  s = +""; words.each { |w| s << w << " " }; s
  words.map { |w| "<#{w}:#{w.size}>" }
  words.map { |w| w[1, 3] }
  words.map { |w| w[1..] }
  words.map(&:capitalize)
  words.map(&:downcase)
  words.map(&:strip)
  words.map(&:chomp)
  words.map(&:succ)
  words.map(&:to_sym)
  words.map { |w| w.ljust(16) }
  words.map { |w| w.delete_prefix("ka") }
  words.map { |w| w.partition("a") }
  words.count { |w| w.start_with?("ka") || w.end_with?("ra") }
  words.count { |w| w.casecmp?("KALO") }
  words.map { |w| format("%-12s %5d %.2f", w, w.size, 1.5) }
  numerals.sum(&:to_i)
  decimals.sum(&:to_f)
  words.map { |w| "-" * w.size }
  words.map { |w| w.delete("^a-m") }
  (0...16).map { |i| accented[i] }
CASES
  list = words(size)
  text = list.join(" ")
  { words: list, text: text, copy: list.join(" "), accented: text.tr("e", "é"),
    lines: list.join("\n"), numerals: integers(size).map(&:to_s), decimals: floats(size).map(&:to_s) }
end
