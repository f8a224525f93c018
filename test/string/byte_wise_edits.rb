# Text whose characters are bytes is edited by table, and long text a chunk at a time.
ascii = (0..127).map(&:chr).join.force_encoding("UTF-8")
p ascii.upcase[60..], ascii.downcase[60..], ascii.swapcase[60..], "hELLO wORLD, hELLO wORLD".capitalize, "".capitalize
p "\xC1\xE1aZ".b.swapcase
p "hello".tr("a-y", "b-z"), "hello".tr("el", "x"), "hello".tr("ll", "12"), "héllo".tr("a-z", "A-CX"), "hello".tr("^l", "*")
p (+"hello").tr!("xyz", "abc"), "a-b".tr("a\\-", "12"), "\xffa".b.tr("a", "b")
p "hello  world".count("a-z", "^lo"), "hello  world".delete("l-o"), "hello  world".squeeze, "aabbcc".squeeze("a-b")
p (+"abc").delete!("x"), (+"abc").squeeze!, "aaa".delete("a"), "héllo".count("é-ü"), "\xff\xffa".b.squeeze
long = "aé€😀" * 100
p long.size, long[255], long[398..], long.index("😀", 300), long.rindex("é€"), long.rindex("a", 3), long.rindex("b")
p "abc".rindex(""), "abc".rindex("abcd"), "é".center(4, "*"), "a".ljust(3).encoding, Regexp.escape("a.b é\n+z")
