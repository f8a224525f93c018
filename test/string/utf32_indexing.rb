# Every character of UTF-32 is one unit, valid or not, but for a last one that is cut short.
%w[UTF-32LE UTF-32BE].each do |encoding|
  text = "aé😀z".encode(encoding)
  broken = (text.b + "\xFF\xFF\xFF\xFF\0\0".b).force_encoding(encoding)
  [text, broken].each do |string|
    p [string.size, (-7..7).map { string[it]&.bytesize }, string[1, 2].bytes, string[3..].bytesize, string[2, 1000].size]
  end
  p text.index("z".encode(encoding))
end
