# frozen_string_literal: true

class Random
  # Random text and numbers, for anything that has `bytes`. SecureRandom is built on it.
  module Formatter
    ALPHANUMERIC = [*"A".."Z", *"a".."z", *"0".."9"].map(&:freeze).freeze

    def random_bytes(size = nil) = gen_random(size ? size.to_int : 16)
    def hex(size = nil) = random_bytes(size).unpack1("H*")
    def base64(size = nil) = [random_bytes(size)].pack("m0")

    def urlsafe_base64(size = nil, padding = false) # rubocop:disable Style/OptionalBooleanParameter
      text = base64(size).tr("+/", "-_")
      padding ? text : text.delete("=")
    end

    def alphanumeric(size = nil, chars: ALPHANUMERIC) = choose(chars, size || 16)

    def uuid = uuid_from(4, integer_of(16))
    alias uuid_v4 uuid

    # The time comes first, so that these sort by when they were made.
    def uuid_v7(extra_timestamp_bits: 0)
      extra = Integer(extra_timestamp_bits)
      raise ArgumentError, "extra_timestamp_bits must be in 0..12" unless extra.between?(0, 12)

      milliseconds, rest = Process.clock_gettime(Process::CLOCK_REALTIME, :nanosecond).divmod(1_000_000)
      finer = (rest << extra) / 1_000_000
      uuid_from(7, (milliseconds << 80) | (finer << (76 - extra)) | (integer_of(10) % (1 << (76 - extra))))
    end

    # A limit that leaves nothing to choose from gives a Float below 1.
    def random_number(limit = nil)
      raise ArgumentError, "invalid argument - #{limit}" unless limit in nil | Numeric | Range

      number_within(limit || 1.0) || fraction
    end

    def rand(limit = 1.0)
      ((limit in Numeric | Range) && number_within(limit)) or raise ArgumentError, "invalid argument - #{limit}"
    end

    private

    def gen_random(size) = bytes(size)
    def integer_of(size) = gen_random(size).unpack1("H*").to_i(16)
    def fraction = (integer_of(7) >> 3).fdiv(1 << 53)

    def choose(source, size)
      raise ArgumentError, "comparison of Integer with #{size.class} failed" unless size.is_a?(Numeric)
      raise ArgumentError, "there is nothing to choose from" if source.empty?

      digits_in_base(source.size, [size, 0].max).map { source[it] }.join
    end

    # Each 32-bit draw gives as many as fit in it, lowest first, so that a seed gives the text that it does on CRuby.
    def digits_in_base(base, count)
      return [0] * count if base == 1

      per_draw = (1..32).take_while { base**it <= 1 << 32 }.last || 1
      (0...count).each_slice(per_draw).flat_map do |places|
        number = random_number(base**per_draw)
        Array.new(places.size) { number / (base**it) % base }
      end
    end

    # Tries again rather than taking a remainder, which would favour the small numbers.
    def integer_below(limit)
      bits = limit.bit_length
      loop do
        number = integer_of((bits + 7) / 8) % (1 << bits)
        return number if number < limit
      end
    end

    def number_within(limit)
      return number_in_range(limit) if limit.is_a?(Range)
      raise Errno::EDOM unless limit.finite?

      limit = limit.to_int unless limit.is_a?(Float)
      (limit.is_a?(Float) ? fraction * limit : integer_below(limit)) if limit.positive?
    end

    def number_in_range(range)
      raise Errno::EDOM unless range.begin && range.end

      width = range.end - range.begin
      return range.begin + width if width.zero? && !range.exclude_end?

      offset = number_within(width.is_a?(Integer) && !range.exclude_end? ? width + 1 : width)
      range.begin + offset if offset
    end

    def uuid_from(version, bits)
      bits = (bits & ~(0xf << 76) & ~(3 << 62)) | (version << 76) | (2 << 62)
      format("%032x", bits).unpack("a8a4a4a4a12").join("-").force_encoding(Encoding::US_ASCII)
    end
  end

  include Formatter
  extend Formatter
end
