# Case, character classes and succ in the encodings that are not Unicode's.
{ "Windows-1252" => "Œuvre, été", "ISO-8859-2" => "Łódź straße", "ISO-8859-5" => "Привет мир" }.each do |name, source|
  text = source.encode(name)
  shouted = Regexp.new(source[-3..].upcase.encode(name), Regexp::IGNORECASE)
  p [text.upcase, text.swapcase, text.succ, *text.scan(/[[:alpha:]]+/), text.gsub(/\b/, "|")].map { _1.encode("UTF-8") }
  p text =~ shouted
end
p "ａ".encode("EUC-JP").match?(Regexp.new("[Ａ-Ｚ]".encode("EUC-JP"), Regexp::IGNORECASE))
p "ǅᾈ".swapcase
