# frozen_string_literal: true

require "rbconfig"

# The sizes and limits of C's types, on 64-bit Linux.
module RbConfig
  widths = [8, 16, 32, 64]
  exact = widths.flat_map { |bits| %w[int uint int_least].map { ["#{it}#{bits}_t", bits / 8] } }
  fast = widths.map { |bits| ["int_fast#{bits}_t", bits == 8 ? 1 : 8] }
  others = {
    1 => %w[char _Bool], 2 => %w[short], 4 => %w[int float sig_atomic_t wchar_t wint_t],
    8 => %w[long void* double size_t ssize_t ptrdiff_t off_t time_t clock_t dev_t intptr_t uintptr_t intmax_t] +
         ["long long"],
    16 => ["long double", "__int128", "int128_t", "uint128_t"]
  }.flat_map { |size, names| names.product([size]) }
  SIZEOF = (exact + fast + others).to_h.freeze

  paired = { "SHRT" => 16, "INT" => 32, "LONG" => 64, "LLONG" => 64, "INTMAX" => 64, "INTPTR" => 64,
             **widths.to_h { ["INT#{it}", it] } }
  signed = { "FIXNUM" => 63, "SCHAR" => 8, "PTRDIFF" => 64, **paired }
  unsigned = { "UCHAR" => 8, "SIZE" => 64, **paired.transform_keys { "U#{it}" } }
  (CONFIG["host_cpu"] == "aarch64" ? unsigned : signed).update("CHAR" => 8, "WCHAR" => 32)
  LIMITS = {
    "CHAR_MIN" => 0, "WCHAR_MIN" => 0,
    **signed.to_h { |name, bits| ["#{name}_MAX", (1 << (bits - 1)) - 1] },
    **signed.to_h { |name, bits| ["#{name}_MIN", -(1 << (bits - 1))] },
    **unsigned.to_h { |name, bits| ["#{name}_MAX", (1 << bits) - 1] },
    **%i[MANT_DIG DIG MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP MAX MIN EPSILON].to_h { ["DBL_#{it}", Float.const_get(it)] }
  }.freeze
end
