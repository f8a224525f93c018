# frozen_string_literal: true

# Few nodes can be written out as gigabytes of memoising code or memo. Such a pattern has none, and says so.
$VERBOSE = nil
p Regexp.linear_time?("(?:(?:b?)#{"{1,}" * 10}){20000}")
p Regexp.linear_time?("(?i)é\\p{L}{100000}")
p Regexp.linear_time?("#{"(?>" * 100}(?:b?){1000}{250}#{")" * 100}")
p Regexp.linear_time?("(?i)é\\p{L}{1000}"), Regexp.linear_time?("(?:b?){1000}{250}")
