# A seed gives the text that it gives on CRuby, so fixtures and seeded data stay the same.
require "random/formatter"

r = Random.new(1)
p r.alphanumeric(8), r.alphanumeric(10), r.alphanumeric(0), r.alphanumeric(3), r.alphanumeric
p r.alphanumeric(40, chars: %w[a b]), r.alphanumeric(9, chars: [*"0".."9", "é"])
p r.hex(3), r.base64(5), r.urlsafe_base64(5), r.uuid, r.random_bytes(2), r.random_number(10), r.random_number(1.0..2.0)
