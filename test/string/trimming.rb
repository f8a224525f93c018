# Removing white space, line endings and affixes, and padding.
p [" \ta b\0\n".strip, " a ".lstrip, " a ".rstrip, "   ".strip, "--a-".strip("-"), (+"a").strip!]
p ["a\r\n".chomp, "a\n\n".chomp, "a\r".chomp, "a\r\n\n".chomp(""), "abc".chomp("bc"), "a\n".chomp(nil)]
p ["a\r\n".chop, "aé".chop, "".chop, (+"").chop!, "abc".delete_prefix("ab"), "abc".delete_suffix("x")]
p ["é".ljust(4, "12"), "é".rjust(3), "é".center(6, "äb"), "abc".center(-1), "ab" * 3, "héllo".reverse]
p ["a\xF0\x9F\b\x80", "é\x80", "\x80\x80", "a\xE2\x82", "a\xFF"].map(&:chop)
