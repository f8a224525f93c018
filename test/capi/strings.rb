require_relative "fixtures/extension"
require_extension "strings"

original = "a" * 2000
copy = original.dup
p copy.ascii_only?, poke(copy, 0xFF).valid_encoding?, original[0]
short = "b" * 300
p poked_copy(short)[0], short[0]

text = +"caf\xC3"
p text.valid_encoding?, extend_by(text, "\xA9").valid_encoding?, text
p resize(original.dup, 3), original.size, resize(+"é", 1).valid_encoding?
p 12.times.inject(+"xé") { |string, _| append_own(string) } == "xé" * 4096
show { resize("frozen".freeze, 1) }
show { resize(+"", -1) }

show { locked(text) { text << "!" } }
show { locked(text) { text.freeze } }
p locked(text) { text.dup << "?" }, text << "!"

p c_size("abc")
show { c_size("a\0b") }
p interned("naïve").equal?(-"naïve"), interned("naïve".b).encoding
p is_known("puts"), is_known("no such " + "name")
p formatted(:é), formatted(nil).encoding
p digits("0930", 2), digits("12x", -1), digits("9" * 30, 30)
p ["é", "\xE2", "\xE2\x82", "\xFF", "\xE2x"].map { character_size(it) }
p trickle("añ€", "UTF-16BE").bytes, trickle("a", "nonesuch")
