# What each of String#encode's options does, and the errors without them.
def attempt
  p yield
rescue EncodingError, ArgumentError => e
  p e
end

attempt { "C:\\~ 表".encode("Shift_JIS").bytes }
attempt { "\x80 5".encode("UTF-8", "Windows-1252") }
attempt { "10 €".encode("ISO-8859-1") }
attempt { "ő".encode("Windows-1252") }
attempt { "\x81".encode("UTF-16LE", "Windows-1252") }
attempt { "a\xE2\x82b".encode("KOI8-R") }
attempt { "a\xE2\x82".encode("KOI8-R") }
attempt { "a\xE2\x82b€".encode("US-ASCII", invalid: :replace, undef: :replace, replace: "<>") }
attempt { "€".encode("US-ASCII", replace: "EUR") }
attempt { "€ é".encode("US-ASCII", fallback: { "€" => "EUR", "é" => "e" }) }
attempt { "€".encode("US-ASCII", fallback: ->(character) { character * 2 }) }
attempt { "é<\"'".encode("US-ASCII", xml: :attr) }
attempt { %i[universal crlf cr lf].map { |newline| "a\r\nb\rc\n".encode(newline:) } }
attempt { "a\r\n".encode("UTF-16LE").encode(universal_newline: true).bytes }
attempt { "a".encode("UTF-16BE", cr_newline: true, crlf_newline: true) }
attempt { "aあ😀b".encode("ISO-2022-JP", undef: :replace).b }
attempt { ["é".encode("UTF-16").bytes, "\xFF\xFE\xE9\x00".encode("UTF-8", "UTF-16")] }
attempt { "é".encode("UTF-7") }
attempt { "é".encode("nonesuch") }
