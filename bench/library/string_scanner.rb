# frozen_string_literal: true

require "core_cases"
require "strscan"

CoreCases.run("StringScanner", <<~'CASES') do |size|
  s = StringScanner.new(text); n = 0; n += 1 while s.scan(/\w+|\s+|[^\w\s]/); n
  s = StringScanner.new(accented); n = 0; n += 1 while s.scan(/[[:alpha:]]+|\s+|./); n
  s = StringScanner.new(text); n = 0; n += 1 while s.skip(/\s+/) || s.scan(/\d+/) || s.scan(/[a-z]+/) || s.getch; n
  s = StringScanner.new(text); n = 0; n += s[1].size + s[2].size while s.scan(/(\w+) = (\d+);\n/); n
  s = StringScanner.new(text); n = 0; n += s[:key].size while s.scan(/(?<key>\w+) = (?<value>\d+);\n/); n
  s = StringScanner.new(quoted); n = 0; n += 1 while s.scan(/"(?:[^"\\]|\\.)*",?/); n
  s = StringScanner.new(text); n = 0; n += 1 while s.scan_until(/;\n/); n
  s = StringScanner.new(text); n = 0; n += 1 while s.skip_until(/\d+/); n
  s = StringScanner.new(text); n = 0; n += 1 while s.skip_until(" = "); n
  s = StringScanner.new(text); n = 0; n += 1 while s.skip(" = ") || s.scan_byte; n
  s = StringScanner.new(accented); n = 0; n += 1 while s.getch; n
CASES
  text = words(size).zip(integers(size)).map { |word, number| "#{word} = #{number};\n" }.join
  { text: text, accented: text.tr("ae", "äé"), quoted: words(size).map { |word| "#{word} \"#{word}\"".dump }.join(",") }
end
