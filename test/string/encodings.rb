# Finding encodings, joining strings of different ones, and converting between them.
def attempt
  p yield
rescue EncodingError, ArgumentError => e
  p e
end

p Encoding.find("binary"), Encoding::SJIS.name, Encoding::UTF_16, Encoding::ISO8859_1.names, Encoding.list.size
attempt { Encoding.find("nonesuch") }
attempt { ["a".b + "é", "é".b + "a", "".encode("UTF-16LE") + "a"].map(&:encoding) }
attempt { "é".b + "é" }
attempt { %w[UTF-16BE UTF-16LE UTF-32BE].map { |name| "é😀".encode(name).bytes } }
attempt { "é😀".encode("UTF-16LE").encode("UTF-8") }
attempt { "é".encode("ISO-8859-1").bytes }
attempt { "é".encode("US-ASCII") }
attempt { "é".b.encode("UTF-8") }
attempt { "\xE3a".encode("UTF-16LE") }
attempt { "é\xFF".encode("US-ASCII", invalid: :replace, undef: :replace, replace: "_") }
attempt { "<é>\n".encode("US-ASCII", xml: :text, newline: :crlf) }
attempt { ["a\xE3\x81b\xFF".scrub, "a\xFF".scrub("?"), "a\xE3\x81".scrub { |bytes| bytes.bytes.inspect }] }
