# The four normalization forms: marks are ordered, blocked or excluded, and Hangul is arithmetic.
["\u212B", "a\u0302\u0323", "a\u0305\u0301", "\u0958", "\uFB01\u2460", "\uD55C", "\u1112\u1161\u11AB"].each do |text|
  puts %i[nfc nfd nfkc nfkd].map { |form| text.unicode_normalize(form).dump }.join(" ")
end
p "é".unicode_normalized?, "é".unicode_normalized?(:nfd), (+"e\u0301").unicode_normalize!.size
p "é".encode("UTF-16BE").unicode_normalize(:nfd).bytes
[["é", :nonesuch], ["é".b, :nfc], ["\xFF", :nfc]].each do |text, form|
  text.unicode_normalize(form)
rescue ArgumentError, EncodingError => e
  p e
end
