# Backtracking uses no native stack, however many alternatives are pending.
text = "ab" * 30_000
p(/\A(?:(a)|b)*\z/.match(text).offset(1))
p(/\A(?<pair>\(\g<pair>?\))\z/.match?(("(" * 5000) + (")" * 5000)))
p(Regexp.new("(.)" * 300).match(text).size)
