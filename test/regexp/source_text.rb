# Showing, quoting, joining and comparing Regexps.
p(/a/mix, Regexp.new("a/b\\/\x01"), Regexp.new("a", "im"), /a/n)
puts(/a/i, /(?i:a)/, /(?i:a)(?m:b)/, /(?m-i)a/i, /x#{/y/m}/.source)
puts Regexp.escape("a.b*c d\n[x]-$")
p Regexp.union, Regexp.union("a.", /b/i), Regexp.union(%w[x y]), Regexp.union(:a)
p(/a/ == Regexp.new("a"), /a/ == /a/i, { /a/ => 1 }[Regexp.new("a")], /a/.frozen?, Regexp.new("a").frozen?, /a/i.dup)
p(/(?<a>.)(?<b>.)(?<a>.)/.named_captures, /(?<a>.)(?<b>.)(?<a>.)/.names, /a/mi.options, /a/i.casefold?)
