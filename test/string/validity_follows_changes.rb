# What is remembered about a string's bytes never outlives a change to them.
def state(text) = p([text, text.encoding, text.size, text.ascii_only?, text.valid_encoding?])

text = +"abc"
state text
state text << "\xC3"
state text << "\xA9"
state text.chop!
text.setbyte(0, 0xFF)
state text
state text.force_encoding("BINARY")
text.slice!(0)
state text
state text << "é"
state text.force_encoding("UTF-16LE")
state String.new(encoding: "US-ASCII") << 200
