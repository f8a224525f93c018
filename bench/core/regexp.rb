# frozen_string_literal: true

require "core_cases"

CoreCases.run("Regexp", <<~'CASES') do |size|
  words.count { |w| w.match?(/\A[a-m]+\z/) }
  words.count { |w| w =~ /ra|su/ }
  words.grep(/n$/)
  words.sum { |w| case w when /\Aka/ then 1 when /e\z/i then 2 else 3 end }
  entries.map { |e| e.match(/(\w+)@([\w.]+) (\d+)/).captures }
  entries.map { |e| /(?<verb>[A-Z]+) (?<path>\S+)/.match(e)[:path] }
  entries.map { |e| e[/\d+/] }
  entries.map { |e| e.sub(/(\w+)@/, '<\1>') }
  text.match?(/\d{3}-\d{4}/)
  text.scan(/\w+/)
  text.split(/\s+/)
  text.gsub(/[aeiou]/, "*")
  text.gsub(/\b\w/) { |c| c.upcase }
  Regexp.escape(text)
  words.first(100).count { |w| Regexp.new("^#{w}+").match?(w) }
  words.count { |w| /^#{w[0]}a/.match?(w) }
CASES
  list = words(size)
  { words: list, text: list.join(" "),
    entries: list.zip(integers(size)).map { |w, n| "#{w}@example.org #{n} GET /#{w}" } }
end
