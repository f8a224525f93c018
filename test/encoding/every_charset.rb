# A checksum of each converter that needs a table, in both directions.
# test: long
def checksum(text) = text.unpack("Q*").sum % 1_000_000_007

names = %w[EUC-JP Windows-31J Shift_JIS eucJP-ms EUC-JIS-2004 ISO-2022-JP Big5 Big5-HKSCS CP950 CP949 EUC-KR GB2312 GBK
           GB18030 KOI8-R KOI8-U TIS-620]
names += Encoding.list.map(&:name).grep(/\A(ISO-8859|IBM|CP8|Windows-(874|125[0-7])|mac(?!CentEuro|Thai))/)
unicode = [*0..0xD7FF, *0xE000..0xFFFF].pack("U*")
bytes = [*0..0xFF].pack("C*") * 2
pairs = bytes + [*0x8100..0xFEFF].pack("N*")
options = { invalid: :replace, undef: :replace }
names.each_with_index do |name, index|
  is_wide = index < names.index("KOI8-R")
  encoded = (is_wide ? unicode : unicode[0, 0x2700] + unicode[-0x900..]).encode(name, **options)
  puts "#{name} #{checksum(encoded)} #{checksum((is_wide ? pairs : bytes).encode("UTF-8", name, **options))}"
end
