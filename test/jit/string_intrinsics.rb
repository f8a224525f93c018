# frozen_string_literal: false

# Strings that are read, compared and changed in line, then met in other encodings, shared and frozen.
def late(usual, *others)
  600.times { yield usual.dup }
  others.map do |other|
    yield other
  rescue StandardError => e
    e.class
  end
end

p late("abc", "äbc", "", "a".b, "a".encode("UTF-16LE"), "\xFF") { [it[0] == "a", it[0]&.encoding, it[-1]&.bytes] }
p late("key", "kez", "ke", "key".b, :key, Struct.new(:to_str).new("key")) { [it == "key", "k" == it] }
p late("a", "\xE4", "\xE4".b, "b") { it == "\xE4" }

long = "x" * 200
p(late("ab", "ä", "".b, "a".encode("UTF-16LE"), "z".freeze, long[0..], "\xC3") do |text|
  text << 99 << 100 << "ef"
  [text.bytesize, text.valid_encoding?, text.ascii_only?, text.bytes.last(5)]
end)
p late("ab", "é", "".b, "z".freeze, long.dup) { (it.setbyte(0, 0x1C3) && [it.bytes.first, it.valid_encoding?]) }
p long.count("x"), long.size

def copied(text)
  text.setbyte(0, 65)
  copy = text.dup
  text.setbyte(0, 66)
  copy[0] + text[0]
end
p Array.new(600) { copied("y" * 300) }.uniq

def fresh = "ab" << 99
p Array.new(600) { fresh }.uniq, late(65, 127, 128, 255, 256) { it.chr.then { |text| [text.bytes, text.encoding] } }

DIGITS = ("0".freeze..."9".freeze)
p late("5", "0", "9", "55", "", "ä", 5, nil) { DIGITS === it }, late("b", "a", "~", "bb", "", "é") { it <=> "b".freeze }
p late("and", "a", "or", "", "ä", nil, :a, "a".b) { %w[a and].include?(it) }
