# Each rule that joins characters into a cluster, for String's methods and for \X.
texts = [
  "a\r\n\n", "e\u0301\u0323x", "\u1100\u1161\u11A8\uAC00\u1161", "\u{1F1EB 1F1F7 1F1E9 1F1EA 1F1E6}", "\u0600a\u0903",
  "\u{1F469 1F3FD 200D 1F4BB}a\u200D\u{1F4BB}", "\u0915\u094D\u0937\u0915", "\t\u0301"
]
texts.each { |text| p [text.grapheme_clusters.map(&:size), text.scan(/\X/).map(&:size)] }
p "e\u0301\xFF\u0301".grapheme_clusters.map(&:bytesize), "e\u0301x".encode("UTF-16LE").each_grapheme_cluster.size
p "e\u0301".match?(/\A\X\u0301/), "e\u0301ab"[/\X{2}/].size, "\r\n".b.grapheme_clusters
p "aᚠ→𐐀".scan(/\p{Runic}|\p{In_Arrows}|\p{Dsrt}/)
