# frozen_string_literal: true

require "core_cases"

CoreCases.run("Integer", <<~CASES) do |size|
  n = 0; size.times { |i| n += i }; n
  n = 0; 1.upto(size) { |i| n ^= i }; size.downto(1) { |i| n += i }; n
  n = 0; 1.step(size, 3) { |i| n += i }; n
  numbers.sum { |n| (n / 7) + (n % 7) + (n >> 2) + n[3] }
  numbers.sum { |n| n <=> 5000 }
  numbers.sum { |n| n**2 }
  numbers.sum { |n| n.pow(65_537, 1_000_003) }
  numbers.sum { |n| n.gcd(360) }
  numbers.sum { |n| Integer.sqrt(n) + n.bit_length }
  numbers.count { |n| n.positive? && !n.zero? }
  numbers.map { |n| n.divmod(7) }
  numbers.map(&:to_s)
  numbers.map(&:digits)
  numbers.map { |n| (n & 127).chr }
  numbers.inject(1) { |h, n| ((h * 6_364_136_223_846_793_005) + n) & 0xffff_ffff_ffff_ffff }
  big * big
  big.to_s
  numbers.inject(1) { |h, n| ((h * 1_000_003) + n) % 2_305_843_009_213_693_951 }
  numbers.map { |n| n.to_s(2) }
  big.digits.sum
CASES
  { size: size, numbers: integers(size), big: 7**(size * 4) }
end
