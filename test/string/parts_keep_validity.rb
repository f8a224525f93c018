# A long part of valid UTF-8 is known to be valid without a scan, unless it was cut inside a character or is all ASCII.
def state(text) = [text.valid_encoding?, text.ascii_only?, text.size]
def scanned(text) = text.tap(&:valid_encoding?)

accented = scanned("é" * 300)
p [accented[1..], accented.byteslice(1..), accented.byteslice(0, 599), accented.byteslice(2, 400)].map { state(it) }
p state(scanned("é#{"a" * 400}")[1..]), state(scanned("#{"a" * 400}é").chop), state(scanned("#{"a" * 400}é")[1..])
p state(accented.dup.tap { it.slice!(0) }), state(accented.dup.tap(&:chop!)), state(accented.dup.tap { it.slice!(9) })
p state(scanned(+"é#{"a" * 400}").tap { it.slice!(0) }), state(scanned(+"#{"a" * 400}é").tap(&:chop!))

odd = ["\xC1\x80", "\xC2", "\xE0\x80\x80", "\xE0\xA0\x80", "\xED\xA0\x80", "\xED\x9F\xBF", "\xE1\x80a", "€", "😀"]
p(odd.map { |piece| ["é€#{piece}abc".valid_encoding?, "é€#{piece}".valid_encoding?] })
