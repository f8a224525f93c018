# frozen_string_literal: true

# The first byte of a unit may show that it is invalid. The rest of that unit is still no beginning of the next.
{ "UTF-16BE" => "\xDC\0\0a", "UTF-16LE" => "\0\xDCa\0", "UTF-32BE" => "\1\0\0\0\0\0\0a", "UTF-32LE" => "\0\0\x11\0a\0\0\0" }.each do |encoding, bytes|
  converter = Encoding::Converter.new(encoding, "UTF-8", invalid: :replace)
  p (bytes.b.chars.map { converter.convert(it) }.join + converter.finish).codepoints
end
