# split, scan and the partitions.
p " a  b\tc\n".split, " a  b c ".split(" ", 2), " a b ".split(" ", -1), " a".split(/ /), "".split(",", -1)
p "a,b,,c,,".split(","), "a,b,,c,,".split(",", -1), "a,b,c".split(",", 2), "a,b".split(",", 1)
p "abc".split(""), "abc".split(//, 2), "abc".split(//, -1), "a1b22c".split(/(\d)(x)?/), "a, b".split(/,?\s*/)
p("a b".split { print it, ";" })
p "a1b22".scan(/\d+/), "a1b22".scan(/([a-z])(\d)/), "ab".scan(//), "a.b.".scan("."), "aab".scan(/\Ga/)
p "a=b=c".partition("="), "a=b=c".rpartition("="), "a12b".partition(/\d+/), "a12b".rpartition(/\d+/)
p "abc".partition(/x/), "abc".rpartition("x")
