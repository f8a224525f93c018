# Strings and symbols are written as literals that read back as themselves.
texts = ["a\"b\\", "\#{x} \#$y #z", "\n\t\e\0\x7F", "é😀\u200B\u0085\u{10FFFF}", "\xE3\x81", "é".b, "aé".encode("UTF-16LE")]
texts.each { |text| puts "#{text.inspect} #{text.dump} #{text.dump.undump == text}" }
p %w[a a? a= a?b A= @a @@a @ @1 $a $1 $0 $-w $~ $ [] []= <=> = && + -@ ! 9a é a-b].map(&:to_sym), :"", :"a b"
