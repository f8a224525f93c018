# Strings compare by bytes, and are equal only if those bytes mean the same text.
p ["a" <=> "b", "b" <=> "a", "a" <=> "ab", "" <=> "\0", "é" <=> "z", "a" <=> 1, "a" < "b", "b".between?("a", "c")]
p ["abc" == "abc".b, "é" == "é".b, "abc".hash == "abc".b.hash, "" == "".encode("UTF-16LE"), "a".eql?(:a)]
p ["aB".casecmp("Ab"), "a".casecmp("B"), "é".casecmp("É"), "é".casecmp?("É"), "ß".casecmp?("SS"), "a".casecmp(1)]
first = -"pooled".dup
p [first.equal?(-"pooled".dup), first.equal?(-"pooled".b), first.frozen?, (+first).frozen?]
