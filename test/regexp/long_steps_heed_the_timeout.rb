# frozen_string_literal: true

# test: long
# One instruction of each pattern goes through much text or stack, so counting instructions alone would seldom poll.
{
  ".#{"a" * 100_000}[bc]" => "a" * 2_000_000,
  "(?i)#{"a" * 100_000}b" => "a" * 2_000_000,
  "(?<=\\d.{99999})\\d?x?\\z" => "é" * 1_000_000,
  "(?<a>a)(?:.|b)*\\k<a+1>" => "a" * 200_000
}.each do |source, subject|
  p Regexp.new(source, timeout: 0.001).match?(subject)
rescue Regexp::TimeoutError => e
  p e.class
end
