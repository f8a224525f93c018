# frozen_string_literal: true

require "rbconfig"

# The sizes and limits of C's types. Rutile runs only where longs and pointers have 64 bits.
module RbConfig
  SIZEOF = {
    "char" => 1, "short" => 2, "int" => 4, "long" => 8, "long long" => 8, "void*" => 8, "size_t" => 8,
    "ptrdiff_t" => 8, "off_t" => 8, "time_t" => 8, "float" => 4, "double" => 8
  }.freeze

  signed_bits = { "FIXNUM" => 63, "SHRT" => 16, "INT" => 32, "LONG" => 64, "LLONG" => 64 }
  LIMITS = signed_bits.each_with_object({}) do |(name, bits), limits|
    limits["#{name}_MAX"] = (1 << (bits - 1)) - 1
    limits["#{name}_MIN"] = -(1 << (bits - 1))
  end.freeze
end
