# Searches set `$~` and the variables that derive from it; `match?` leaves it alone.
"one two three" =~ /(t)(w)(x)?o/
p $~, $&, $`, $', $+, $1, $3, Regexp.last_match(2)
"abc".match?(/b/)
p $&
"abc".split(/b/)
p $&
"a.b.c".gsub(".", "-")
p $~, $~.regexp, $~.pre_match
"a1b2".scan(/\d/) { "x" =~ /x/ }
p $&
p(/z/ === :abc, $~)
if /(?<year>\d{4})/ =~ "in 2024"
  p year
end
begin
  $~ = 1
rescue TypeError => e
  p e
end
