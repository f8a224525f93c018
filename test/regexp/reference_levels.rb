# A back reference with a level means what its group captured that many calls deeper.
palindrome = /\A(?<whole>|.|(?<end>.)\g<whole>\k<end+0>)\z/
p %w[level noon ab abca racecar].grep(palindrome)
tags = %r{\A(?<element>\g<open>(?:[^<]|\g<element>)*\g<close>)(?<open><(?<name>\w+)>){0}(?<close></\k<name+0>>){0}\z}
p ["<a><b>x</b></a>", "<a><b>x</a></b>", "<a><b></b></b>"].grep(tags)
p(/(?<a>.)(?<b>\k<a-1>){0}\g<b>/.match("xyy"), /(.)\k<1+0>/i.match("abB"), /(?<a>.)\k<a+1>/.match("aa"))
['(?<a>.)\k<a+>', '(?<a>.)\k<a-1x>'].each do |source|
  Regexp.new(source)
rescue RegexpError => e
  p e.class
end
