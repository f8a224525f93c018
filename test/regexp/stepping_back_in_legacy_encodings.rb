# frozen_string_literal: true

# test: long
# Any byte of these characters might begin another, and a step back must not read the subject from its start.
{ "EUC-JP" => "あ亜丂ｱ", "Shift_JIS" => "い亜ｱ表a", "GB18030" => "中😀1", "Big5" => "中功a" }.each do |encoding, text|
  subject = (text * 2).encode(encoding)
  found = (1..subject.size).map { subject[Regexp.new(".*(.{#{it}})".encode(encoding)), 1] }
  p found == (1..subject.size).map { subject[-it..] }
  p Regexp.new("\\b\\d?x?\\z".encode(encoding)) =~ (text[0, 2] * 100_000).encode(encoding)
end
