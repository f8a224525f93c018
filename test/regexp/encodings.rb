# A Regexp has a fixed encoding only if it needs one, and refuses subjects that do not fit.
[/a/, /é/, /\u00e9/, /a/u, /\xff/n, /\p{Alpha}/].each { p [it.encoding, it.fixed_encoding?] }
any = /\A.(.)/
sjis = "\x83\x5C\x83\x41".dup.force_encoding("Windows-31J")
p(["éa", "éa".b, sjis, "ab"].map { any.match(it)[1].bytes })
p(/\\/.match?(sjis), sjis.rindex(/./))
wide = "a\0b\0".dup.force_encoding("UTF-16LE")
p Regexp.new("b\0+\0".dup.force_encoding("UTF-16LE")).match(wide).byteoffset(0)
[-> { /a/.match?("\xff") }, -> { /é/.match?("\xff".b) }, -> { /a/.match?(wide) }].each do |wrong|
  wrong.call
rescue StandardError => e
  p e
end
