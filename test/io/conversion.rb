require "tmpdir"

Dir.mktmpdir do |folder|
  path = "#{folder}/text"
  File.open(path, "w:UTF-16") { |file| file << "é\n" << "ਊb" }
  p File.binread(path)
  File.open(path, "r:BOM|UTF-8:UTF-8") { |file| p file.external_encoding }
  File.open(path, "rb:BOM|UTF-16LE:UTF-8") { |file| p file.external_encoding, file.readlines }
  File.open(path, "rb") { |file| p file.set_encoding_by_bom, file.readlines.map(&:bytes) }

  File.write(path, "año\nfin\n", encoding: "ISO-8859-1", newline: :crlf)
  p File.binread(path), File.read(path, mode: "rt:ISO-8859-1:UTF-8")
  File.open(path, "r:ISO-8859-1:UTF-8") do |file|
    p file.getc, file.getc, file.pos
    file.ungetc("€")
    begin
      file.getbyte
    rescue IOError => e
      puts e.message
    end
    p file.gets, file.pos, file.read(3)
  end

  File.binwrite(path, "a\xFFb")
  p File.read(path, encoding: "UTF-8:UTF-16LE", invalid: :replace).codepoints
  begin
    File.read(path, encoding: "UTF-8:UTF-16LE")
  rescue EncodingError => e
    p e
  end
end
