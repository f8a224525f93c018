# frozen_string_literal: true

# An input is a template, a NUL and some bytes. What is unpacked is packed again, and so are some awkward values.
class Fuzz::PackTarget < Fuzz::Target
  VALUES = [0, -1, 2**31, 2**64, -2**70, 1.5, 1e300, Float::NAN, 3r / 2, nil, "", "é", "a \n=" * 30, :a].freeze
  REVERSIBLE = %w[m m0 u M H* h* B* b*].freeze

  def call(input)
    template, _, bytes = input.partition("\0")
    errors = [ArgumentError, RangeError, TypeError, *size_errors(template)]
    template, bytes = text(template), text(bytes)
    values = attempt(*errors) { bytes.unpack(template) }
    values&.first(8)&.each { checked(it) }
    attempt(*errors) { bytes.unpack1(template, offset: 1) }
    attempt(*errors) { values.pack(template) } if values
    attempt(*errors) { bytes.bytes.first(8).map { VALUES[it % VALUES.size] }.pack(template, buffer: +"é") }
    check_round_trip(bytes, REVERSIBLE[input.bytesize % REVERSIBLE.size])
  end

  def seeds
    ["cCs>l_q<J!nNvV\0#{"\1\xFF" * 20}", "fdeEgG\0#{"\x7F\xF0" * 18}", "a2A*@1Z*\0ab \0c", "U*\0aé😀", "w2\0\x81\0\1",
     "m\0YWJj\nYQ==", "m0\0YQ==", "u\0#86)C\n", "M\0a=3D=\nb", "b3B*X2h3H*\0abc", "x2 # c\nX@3\0abcd", "pP2\0\12\13"]
  end

  def words = %w[* ! _ < > 64 255 4294967296 9223372036854775807 4611686018427387904 == =0A]

  private

  def check_round_trip(bytes, template)
    round_trip = template.end_with?("*") ? bytes.unpack(template).pack(template) : [bytes].pack(template).unpack1(template)
    check "#{template} can be reversed", round_trip.b == bytes.b
  end
end
