# Regexps made from the same text share their compiled form, and nothing else.
2.times do
  text = +"a."
  made = [Regexp.new(text), Regexp.new(text, "i"), Regexp.new(text, Regexp::FIXEDENCODING), /#{text}/m]
  made << Regexp.new(text.encode("UTF-16LE")) << Regexp.new(text, timeout: 1.0)
  text << "b"
  made.each { |regexp| p [regexp.source.b, regexp.options, regexp.encoding, regexp.timeout, regexp.frozen?] }
  p made.first(4).map { it.match?("A\n") || it.match?("aé") }, Regexp.new(text).source
end
p((0...400).count { |n| /\A#{n % 200}\z/.match?((n % 200).to_s) })
