require_relative "fixtures/scratch"

File.write("latin", "café\n", encoding: "ISO-8859-1")
p File.size("latin"), File.read("latin", encoding: "ISO-8859-1").encoding, File.read("latin", mode: "rb").encoding
File.open("latin", "r:ISO-8859-1:UTF-8") { p it.external_encoding, it.internal_encoding, it.gets.bytes }
p File.open("latin", "w", &:external_encoding)
