# test: flags --jit-call-threshold=1
# A hot pattern is not given to PCRE2 where that would take quadratic time: each of these would need minutes.
long = "a" * 400_000
{ /\A.*a[^x]*y/ => "ay", /a+\d/ => "a1", /a*b?\d/ => "a1" }.each do |pattern, short|
  p [pattern.match?(short), pattern.match?("#{long}xy"), pattern.match?(short)]
end
p(/\w+/.match(long).offset(0), /\A[a-m]+\z/.match?(long), /\A[a-m]+\z/.match?("#{long}z"))
