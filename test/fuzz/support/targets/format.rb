# frozen_string_literal: true

# An input is a byte for the encoding, three that choose arguments, eight that are a Float, and a format.
class Fuzz::FormatTarget < Fuzz::Target
  VALUES = [0, 1, -1, 7, -255, 0x3042, 2**31 - 1, -2**31, 2**62, -2**64, 10**40, -0.0, 2.675, 5e-324, Float::MAX,
            Float::NAN, -Float::INFINITY, -7r / 3, 2i, nil, :é, "", "0x1f", "1e3", "éa", "\xFF",
            "あ".encode("Shift_JIS"), "a".encode("UTF-16LE"), [1]].freeze
  HEADER = "C4G"

  def call(input)
    return if input.bytesize < 12

    encoding, *choices, float = input.unpack(HEADER)
    source = text(input.byteslice(12..), encoding_for(encoding))
    arguments = choices.map { VALUES.fetch(it % 48, float) }
    errors = [ArgumentError, TypeError, RangeError, KeyError, EncodingError]
    errors += source.b.include?("*") ? [NoMemoryError] : size_errors(source)
    attempt(*errors) { format(source, *arguments) }
    attempt(*errors) { format(source, a: arguments[0], é: arguments[1]) }
    check "17 digits name a Float", !float.finite? || Float(format("%.17g", float)) == float
  end

  def seeds
    ["%d %+5i %-8u|", "%#x %#010b % o", "%3$s %1$p %2$c", "%*.*f", "%<a>5.2f %{é}", "%%%.3s", "%#X%B%.0o"]
      .map { [0, 4, 3, 5, 1.5].pack(HEADER) + it.b } +
      ["%e %#g %a", "%.20f %010.3E %G", "%.0a %#A %.2f"].map { [0, 40, 12, 13, 0.1].pack(HEADER) + it.b }
  end

  def words = %w[% %* .* 1$ *2$ <a> {a} .15 .400 2147483647 2147483648 é]
end
