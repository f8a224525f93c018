require_relative "fixtures/extension"
require_extension "numbers"

[2**31 - 1, 2**31, -2.9, nil, "1"].each { |n| show { as_int(n) } }
[-1, 2**32, -2**31 - 1].each { |n| show { as_unsigned(n) } }
[-2**63, 2**63, "1"].each { |n| show { as_long_long(n) } }
[2**64 - 1, 2**64, -1, -2**63 - 1, 1e19].each { |n| show { as_unsigned_long(n) } }
[1/4r, 2**70, nil, "1"].each { |n| show { as_double(n) } }

BIG_ENDIAN = 0x11
LITTLE_ENDIAN = 0x22
SIGNED = 0x80
[0, 0x123456789abc, -0x123456789abc, 2**72, -2**71].product([0, 5]) do |n, nails|
  [BIG_ENDIAN, LITTLE_ENDIAN | SIGNED].each do |flags|
    sign, bytes, again = packed(n, nails, flags)
    puts "#{sign} #{bytes.unpack1("H*")} #{again.to_s(16)}"
  end
end
