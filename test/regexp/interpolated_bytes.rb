# An escaped byte keeps the encoding of the part that it is interpolated from.
lead = /[\xC2-\xDF]/n
p(/#{lead}+/.encoding, /a#{Regexp.union(/b/, lead)}c/.match?("a\xC3c".b))
p(/#{"\\xA4\\xA2".encode("EUC-JP")}#{:a}/.encoding)
p(/#{"\\\\xC2".b}/.encoding, /#{"\\302".b}/.encoding)
