# Ignoring case follows Unicode's folding, including characters that fold to several.
p(/straße/i.match?("STRASSE"), /strasse/i.match?("Straße"), /\A[ß]\z/i.match?("ss"), /s/i.match?("ß"))
p(/σ+/i.match("Σσς")[0].size, /(é)\1/i.match?("éÉ"), /[^a]/i.match?("A"), /\p{Upper}/i.match?("a"))
kelvin = "\u212A"
p(/k/i.match?(kelvin), /[a-z]/i.match?(kelvin), /[\w]/i.match?(kelvin), /[\W]/i.match?("k"))
p(Regexp.new("\\xE9".b, Regexp::IGNORECASE).match?("\xC9".b))
