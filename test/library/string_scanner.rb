# A scanner's text seems to begin where it stands, in either tier, however far a match runs.
# test: long
require "strscan"

def tokens(text, pattern, **)
  scanner = StringScanner.new(text, **)
  found = []
  found << (scanner.scan(pattern) || "<#{scanner.get_byte.getbyte(0)}>") until scanner.eos?
  found
end

p tokens("aa\naa", /\Aa/), tokens("aa\naa", /^a/, fixed_anchor: true), tokens("ab b", /a|\bb/)
p tokens("ab", /a|(?<=a)b/), tokens("ab", /a|(?<=a)b/, fixed_anchor: true)
p tokens("éa" * 200, /a/).tally.values

[/\w+|\s+/, /"(?:[^"\\]|\\.)*"| /, /[a-zé]+\b(?! x)|\s|"/, /\S+\z|\S\S|\s+$/].each do |pattern|
  ["a", "é"].each do |letter|
    text = [*1..3, *125..130, *253..258, 700].map { |size| "\"#{letter * size}\" #{letter * size} " }.join * 4
    sizes = tokens(text, pattern).map(&:bytesize)
    p [sizes.size, sizes.max, sizes.each_with_index.sum { |size, index| size * index }]
  end
end

scanner = StringScanner.new("k=v; b")
p scanner.scan(/(?<key>\w)=(?:(?<value>\d)|(?<value>\w))/), scanner[:value], scanner.named_captures
p scanner.scan_until(/b/), scanner.pre_match
