# Case mapping follows Unicode unless an option narrows it.
["hello World", "straße Ǆ", "ÀÉÎ ǉ", "ﬁn İ"].each { |text| p [text.upcase, text.downcase, text.capitalize, text.swapcase] }
p ["àb".upcase(:ascii), "Iİ".downcase(:turkic), "i".upcase(:turkic), "Maße".downcase(:fold), "àb".b.upcase]
p [(+"ABC").upcase!, (+"abc").upcase!, "é".encode("UTF-16BE").upcase.bytes]
