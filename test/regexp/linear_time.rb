# Patterns that take a plain backtracker exponential or quadratic time finish at once, with the right answer.
many = "a" * 3000
p(/\A(a*)*b/.match?(many), /(a|aa)+$/.match?("#{many}!"), /\A(?:a?){40}a{40}\z/.match?("a" * 40))
p(/\A.*a[^x]*y/.match?(many), /\s+\z/.match?("#{" " * 3000}x"))
p(/(?:(?=a*)a)*b/.match?(many), /(?:(?!a*b)a|a)*c/.match?(many), /(?:(?>a*)b|a|a)*c/.match?(many))
p(/(?:(?>(?>a*)a?)b|a|(?<=a)a)*c/.match?(many), /(?:a|a){2,}b/.match?("a" * 200))
p(/\A(?:(a+)+b|(a{3})(a*?)(a!))/.match("#{"a" * 60}!").captures.map { it&.size })
p(/(a+)+b/.match("#{"a" * 60} aab").offset(1))
p([/a+(?=b)/, /(a)\1/, /(?=(a))/, /(?~a)/].map { Regexp.linear_time?(it) })
