# frozen_string_literal: true

# A character beyond ASCII counts even in a comment, or the source would be invalid in the Regexp's own encoding.
[Regexp.new("a # é\n", "x"), Regexp.new("a # é", "x"), Regexp.new("a(?#é)"), Regexp.new("a(?#\\u00e9)"), /a # é
/x, /a(?#é)/].each do |regexp|
  p [regexp.encoding, regexp.fixed_encoding?, regexp.source.valid_encoding?, regexp.match?("a")]
  p Marshal.load(Marshal.dump(regexp)) == regexp
end
