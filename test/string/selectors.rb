# count, delete, squeeze and tr read ranges, negation and escapes alike.
text = "hello-wörld^"
p [text.count("lo"), text.count("a-y", "^l"), text.count("^a-z"), text.count("a\\-z"), text.count("^"), text.count("w-")]
p [text.delete("l-o"), text.delete("ä-ü"), "aaabbb  c".squeeze, "aaabbb".squeeze("a"), (+"abc").squeeze!]
p [text.tr("a-y", "b-z"), text.tr("elo", "*"), text.tr("^l", "·"), text.tr("l", ""), text.tr_s("l", "r")]
begin
  text.count("z-a")
rescue ArgumentError => e
  puts e.message
end
p ["a\\b".delete("\\b"), "a\\b".delete("\\"), "a-b".delete("a\\-c")]
