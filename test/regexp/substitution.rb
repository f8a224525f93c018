# sub and gsub with templates, hashes and blocks.
p "hello".sub(/l/, "L"), "hello".gsub("l", "L"), "abc".gsub(//, "-"), "abc".gsub(/b*/, "-"), "éé".gsub("", "-").size
p "abc".sub(/(b)(x)?/, '[\0|\&|\1|\2|\`|\\\'|\+|\\\\|\z]'), "abc".sub(/(?<x>b)/, '<\k<x>\1>')
p "cat hat".gsub(/[ch]at/, "cat" => 1), "ab".gsub(/./, Hash.new { |_, key| key * 2 })
p "a1b22".gsub(/(\d)+/) { "<#{$1}#{it.size}>" }, "a1b2".sub(/\d/) { it.to_i + 1 }
p "abab".gsub(/a/).to_a, "abab".gsub(/a/).with_index { |_, index| index }
text = +"aaa"
p text.sub!(/x/, ""), text.gsub!(/x/) { "" }, text.sub!("a", "b"), text.gsub!(/a/, &:upcase), text
[-> { text.gsub(/./) { text << "x" } }, -> { "a".freeze.sub!(/x/, "") }, -> { "a".sub(/a/) }, -> { "a".gsub(1, "") },
 -> { "a".sub(/a/, '\k<x>') }].each do |wrong|
  wrong.call
rescue StandardError => e
  p e
end
