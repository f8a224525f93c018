# A search that cannot be memoised stops when its time is up, and the next one works. Only the search that never ends
# is long enough to look at the clock, so how busy the machine is changes nothing.
slow = Regexp.new('\A(a*)*\1b\z', timeout: 0.02)
begin
  slow.match?("#{"a" * 200}bx")
rescue Regexp::TimeoutError => e
  p e
end
p slow.timeout, slow.match?("aab"), Regexp.timeout
p Regexp.new('(a*)*\1c', timeout: 1e30).match?("a" * 6)
