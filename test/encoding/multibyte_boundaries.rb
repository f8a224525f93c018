# A trailing byte that looks like ASCII belongs to its character.
{
  "Big5" => "\xB3\x5C", "GBK" => "\x81\x5C", "GB18030" => "\x81\x30\x81\x30", "CP949" => "\x81\x41",
  "EUC-TW" => "\x8E\xA2\xA1\xA1", "Emacs-Mule" => "\x92\xB0\xA1", "CESU-8" => "\xED\xA0\x81\xED\xB0\x80"
}.each do |name, bytes|
  text = "a#{bytes}#{bytes}".force_encoding(name)
  p [name, text.size, text[-1].ord, text.chop.bytesize, text.index(/[\\0A]/), text.byteslice(0..-2).valid_encoding?]
end
