# frozen_string_literal: true

# An input is a byte for the encoding, one for the base, and text for every method that reads a number.
class Fuzz::NumberTarget < Fuzz::Target
  ERRORS = [ArgumentError, RangeError, ZeroDivisionError, EncodingError].freeze

  def call(input)
    return if input.bytesize < 2

    source = text(input.byteslice(2..), encoding_for(input.getbyte(0)))
    read_integers(source, input.getbyte(1) % 80 - 40)
    read_floats(source)
    read_exactly(source) unless has_long_value?(source)
  end

  def seeds
    ["123", " -0x1f_ff ", "0b101", "0o17", "+0d19", "zz", "9" * 40, "1_0.5e-3", "-0x1.8p+3", ".5", "1.", "1e400", "4.9e-324",
     "-1.5e2/3", "1/0", "1+2i", "-i", "1/2-3.5e1j", "2@1.5"].map { "\0\x32#{it}" }
  end

  def words = %w[0x 0b 0o 0d e+ e- p- _ @ / 308 1074 4611686018427387904 9223372036854775808 e99999999999]

  private

  # 1e99999999 is a Rational of a hundred million digits. What has still more must be refused at once.
  def has_long_value?(source)
    source.b.downcase.split("e").drop(1).any? { it.to_i.abs.between?(10**4, 10**10) }
  end

  def read_integers(source, base)
    attempt(*ERRORS) { Integer(source, exception: false) }
    lenient = attempt(*ERRORS) { source.to_i(base) }
    strict = attempt(*ERRORS) { Integer(source, base) }
    attempt(*ERRORS) { [source.hex, source.oct] }
    return unless strict && base >= 2

    check "to_i agrees with Integer()", lenient == strict
    check "an Integer reads as it prints", strict.to_s(base).to_i(base) == strict
  end

  def read_floats(source)
    attempt(*ERRORS) { Float(source) }
    float = attempt(*ERRORS) { source.to_f }
    check "a Float reads as it prints", Float(float.to_s).eql?(float) if float&.finite?
  end

  def read_exactly(source)
    lenient = attempt(*ERRORS) { source.to_r }
    strict = attempt(*ERRORS) { Rational(source) }
    check "to_r agrees with Rational()", strict == lenient if strict
    attempt(*ERRORS) { source.to_c.inspect }
    attempt(*ERRORS) { Complex(source) }
  end
end
