# frozen_string_literal: true

# An input is a byte of options and encoding, a pattern, a NUL and a subject. regexp_tiers.c checks each search.
class Fuzz::RegexpTarget < Fuzz::Target
  # Half of all inputs are UTF-8, as PCRE2 needs.
  def call(input)
    choice = input.getbyte(0) or return
    source, _, subject = input.byteslice(1..).partition("\0")
    encoding = choice < 128 ? Encoding::UTF_8 : encoding_for(choice >> 3)
    regexp = attempt(RegexpError, NotImplementedError) { compile(text(source, encoding), choice & 7) } or return
    describe(regexp)
    subject = text(subject, encoding)
    attempt(Regexp::TimeoutError, RegexpError, ArgumentError, EncodingError) { search(regexp, subject) }
  end

  # The matcher's stack may grow until the time is up.
  def largest_allocation = 256 << 20

  def seeds
    ["a(b|c)*d\0xabcbd", "(?<n>\\w+) \\k<n>\0so so", "\\A(?<p>\\((?:[^()]|\\g<p>)*\\))\\z\0(a(b))", "(?i)straße\0STRASSE",
     "(?<=a|bc)d(?!e)\0bcd", "(a)?(?(1)b|c)\0ab", "/\\*(?~\\*/)\\*/\0/* c */", "[[:alpha:]&&[^é]]{2,3}?\\b\0éèa b",
     "(?>a+)b*+\\K\\X\\R\0aabé\r\n", "^\\p{Greek}+$|\\u{61 62}\\x41\\101\0αβ\n", "(?x) a # c\n | (?m:.)\0\n",
     "(a|ab|)*(?=(c))\0ababc", "\\G\\d{3}-\\d+\0#{"123-" * 70}"].map { "\0#{it}" } +
      ["\xA0[\x82\xA0-\x82\xF1]+\0\x82\xA2\x83\x5C", "\x99\xA3\xC1.\0\xA3\xE1a"]
  end

  def words
    <<~'WORDS'.split + ["\u200d"]
      (?: (?= (?! (?<= (?<! (?> (?~ (?<n> (?'n' (?# (?i) (?-i: (?mx) (?a) (?u) (?d) (?(1) (?(<n>) \k<n> \k<1> \k<-1>
      \k<n+0> \g<n> \g<0> \g<1> \g<+1> \1 \2 \A \z \Z \G \b \B \K \R \X \w \W \d \s \h \p{L} \P{^Lu} \u00e9 \u{10ffff}
      \xE9 \M-\C-a \ca [^ [a-z] [[:upper:]] && {2} {0} {2,} {,3} {1,2} {100} *? +? ?? *+ ++ ?+ é É ß ſ İ ﬃ ǆ あ 😀 🇯🇵
    WORDS
  end

  private

  def compile(source, options) = Regexp.new(source, options, timeout: 0.001)

  def describe(regexp)
    attempt { regexp.inspect }
    attempt { regexp.to_s }
    attempt { [regexp.named_captures, Regexp.linear_time?(regexp)] }
  end

  def search(regexp, subject)
    found = regexp.match(subject)
    attempt { found&.then { [it.to_a, it.offset(it.size - 1), it.pre_match, it.post_match, it.named_captures] } }
    attempt { subject.start_with?(regexp) }
    attempt { subject.rindex(regexp, 16) }
    attempt { subject.index(regexp, 1) }
    attempt { subject.gsub(regexp, "\\1".encode(subject.encoding)) } if subject.bytesize < 24
    nil
  end
end
