# frozen_string_literal: false

# A String that is one of two literals, and that an exit makes, ends where C expects it to.
def seen_by_c(text) = [text].pack("p").unpack1("p")

def word(short, late)
  text = short ? "12345678" : "123456789"
  late ? [seen_by_c(text), File.basename(text), text.to_f] : text.bytesize
end

def folder(short, late)
  path = short ? "././././" : "././././."
  late ? Dir.exist?(path) : path.bytesize
end

p Array.new(600) { method(:word).call(it.odd?, it == 599) }.last
p Array.new(600) { method(:folder).call(it.odd?, it == 599) }.last
