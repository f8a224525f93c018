# A repeat of a repeat is reported once, when the Regexp is made.
def Warning.warn(message, **) = print(message.sub(/\A\S*\.rb:/, ""))
operators = %w[? * + ?? *? +?]
operators.product(operators) { |inner, outer| Regexp.new("(?:a#{inner})#{outer}") }
["(a*)*", "(?i:a*)*", "a++*", "a{2}*", "(?<n>a{0,1}*)"].each { |source| Regexp.new(source) }
eval("\n/a**/i", binding, "literal", 7)
