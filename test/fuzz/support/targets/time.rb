# frozen_string_literal: true

# An input is a byte for the encoding, one that chooses a Time, and text: a format for strftime, and what Time.new reads.
class Fuzz::TimeTarget < Fuzz::Target
  TIMES = [Time.utc(2024, 2, 29, 12, 0, 1.5), Time.at(1r / 3, in: "-09:30"), Time.utc(-1), Time.utc(0, 1, 1), Time.at(-1),
           Time.new(2021, 1, 3, 23, 59, 59, "+23:59:59"), Time.at(0, in: 1r / 3), Time.at(0, in: -1),
           Time.utc(999_999_999, 12, 31), Time.utc(-999_999_999)].freeze

  def call(input)
    return if input.bytesize < 2

    source = text(input.byteslice(2..), encoding_for(input.getbyte(0)))
    errors = [ArgumentError, RangeError, EncodingError, Errno::ERANGE, *size_errors(source)]
    attempt(*errors) { TIMES[input.getbyte(1) % TIMES.size].strftime(source) }
    attempt(*errors) { Time.new(source, precision: input.getbyte(1) - 1).inspect }
    attempt(*errors) { Time.new(2000, 1, 1, in: source).inspect }
    attempt(*errors) { Time.utc(*source.b.split(",").first(7)).inspect }
  end

  def seeds
    ["%Y-%m-%d %H:%M:%S.%L %z", "%-d %_5j %^a %#B %010A", "%:z %::z %_10:::z %Z", "%c %D %F %T %R %r %v %+", "%3N %24N %s",
     "%C %y %G %g %U %V %W %u %w", "%Ey %Od %% %n %t %é", "%e %k %l %P %p", "2024-12-25 00:00:00.123 +09:00",
     "-0001-01-01T23:59:60Z", "+09:00:30", "2000,jan,31,24,0,0"].map { "\0\1#{it}" }
  end

  def words = %w[% %E %O %- %_ %^ %# %0 :: UTC -00:00 1024 2147483647 9223372036854775807 é]
end
