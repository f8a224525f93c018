# A converter takes its input in pieces, and can go on after an error.
converter = Encoding::Converter.new("UTF-8", "ISO-2022-JP", crlf_newline: true)
p converter, converter.convpath
p "日本\n語".bytes.map { |byte| converter.convert(byte.chr).b }, converter.finish.b

converter = Encoding::Converter.new("EUC-JP", "ISO-8859-1")
source = "a\xA4b\xA4\xA2c\xA4".b
result = +""
until converter.primitive_convert(source, result) == :finished
  p converter.primitive_errinfo, converter.last_error
  converter.insert_output("?")
end
p result

converter = Encoding::Converter.new("UTF-8", "UTF-32BE")
source = +"ab"
p Array.new(3) { [converter.primitive_convert(source, result, 0, 3), result.bytes] }

begin
  "\xE9".encode("KOI8-R", "ISO-8859-1")
rescue Encoding::UndefinedConversionError => e
  p e.error_char, e.source_encoding, e.destination_encoding_name
end
begin
  "\xF0\x9Fx".encode("UTF-16LE")
rescue Encoding::InvalidByteSequenceError => e
  p e.error_bytes, e.readagain_bytes, e.incomplete_input?
end
p Encoding::Converter.asciicompat_encoding("UTF-16"), Encoding::Converter.search_convpath("Shift_JIS", "EUC-JP")
