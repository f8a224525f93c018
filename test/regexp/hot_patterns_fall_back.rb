# test: flags --jit-call-threshold=1
# A hot pattern gives the same answers when PCRE2 reaches a limit or cannot take the pattern or the subject.
exponential = /(a+)+b|(a{3})!/
p exponential.match("aab").captures
p exponential.match("#{"a" * 60}!").offset(2)
p exponential.match("aab").captures

p Regexp.new("(a)" * 100).match("a" * 100).offset(100)
p Regexp.new("#{"(" * 40}a#{")" * 40}").match("ba").offset(40)
p(/(a|b)\1/.match("abba").offset(0), /(?<=a)b/.match("bab").offset(0), /(a*)*b/.match("aab").offset(1))

p(%w[STRASSE straße strase].map { /strasse/i.match?(it) })
p(["k", "K", "\u212A", "x"].map { /[j-l]/i.match?(it) })
p(["a b", "éb", "é b"].map { it.index(/\bb/) })
p(["é", "é".b, "e"].map { it[/./].bytesize })
p(/(?:a|)a+b*a/.match("aa").offset(0), /(a|)a+b*a/.match("baa1").offset(0))
p(/(?=b)a?b/.match("b").offset(0))
p "abab".rindex(/ab/), "bab".start_with?(/ab/)
