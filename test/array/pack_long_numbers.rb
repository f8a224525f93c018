# frozen_string_literal: true

# test: long
# `w` is linear in the number's length.
numbers = [0, 1, 56, 62, 63, 64, 70, 96, 224].flat_map { [2**it - 1, 2**it, 3**it] }
p numbers.map { [it].pack("w").unpack1("H*") }.first(15), numbers.pack("w*").unpack("w*") == numbers
p "#{"\x80" * 20}\5\xff".unpack("w*")
p [3**3_000_000].pack("w").unpack1("w") == 3**3_000_000

# What is missing is nil, and too much of that is refused before any is made.
p "a".unpack("C3"), "".unpack1("C9223372036854775807")
begin
  "a".unpack("C9223372036854775807")
rescue ArgumentError, IndexError, NoMemoryError
  puts "refused"
end

# Each piece of Base64 takes its own room, not that of all the rest.
p ("YQ==" * 200_000).unpack("m" * 200_000).uniq
