# MatchData gives groups by number and name, and keeps its own copy of the subject.
subject = +"né 12-x!"
match = /(?<number>\d+)-(?<letter>[a-z])(?<rest>\?)?/.match(subject)
subject.replace("other")
p match, match.to_a, match.captures, match.names, match.named_captures, match.named_captures(symbolize_names: true)
p match[0], match[-2], match[:number], match["letter"], match[9], match[1, 2], match[1..], match.values_at(0, :letter, 2..4)
p match.pre_match.size, match.post_match, match.string.frozen?, match.size
p match.offset(1), match.byteoffset(1), match.begin(:letter), match.end(0), match.offset(3), match.match_length(1)
p match.dup == match, match.dup.hash == match.hash, match.dup[:number], match.deconstruct_keys(%i[letter])
[-> { match[:none] }, -> { match.begin(4) }].each do |wrong|
  wrong.call
rescue IndexError => e
  p e
end
