# frozen_string_literal: true

require "core_cases"

CoreCases.run("Array", <<~CASES) do |size|
  Array.new(numbers.size, 0)
  Array.new(numbers.size) { |i| i * 2 }
  numbers.dup
  numbers + others
  numbers - others
  numbers & others
  numbers | others
  numbers == copy
  numbers.hash == copy.hash
  numbers[1..]
  numbers.first(3) + numbers.last(3)
  numbers.reverse
  numbers.rotate(3)
  numbers.compact
  numbers.uniq
  words.uniq
  numbers.include?(-1)
  words.include?("zebra")
  numbers.index(-1)
  numbers.sort
  words.sort
  floats.sort
  numbers.sort { |a, b| b <=> a }
  words.sort_by(&:size).map(&:size)
  numbers.min + numbers.max
  numbers.sum
  floats.sum
  numbers.join(",")
  words.join(" ")
  numbers.inspect
  numbers.pack("N*")
  numbers.zip(others)
  numbers.shuffle(random: Random.new(1))
  nested.flatten
  nested.transpose
  n = 0; numbers.each { |x| n += x }; n
  n = 0; numbers.reverse_each { |x| n ^= x }; n
  numbers.map { |x| x + 1 }
  numbers.select(&:even?)
  numbers.reject { |x| x > 5000 }
  numbers.any? { |x| x < 0 }
  numbers.dup.delete_if(&:odd?)
  numbers.map { |x| sorted.bsearch { |y| y >= x } }
  numbers.sum { |x| [x, 100].max + [x, 5000].min }
  a = []; numbers.each { |x| a.push(x) }; n = 0; n += a.pop until a.empty?; n
  a = []; numbers.each { |x| a.unshift(x) }; n = 0; n += a.shift until a.empty?; n
  a = []; nested.each { |x| a.concat(x) }; a
  words.sort_by { |w| [w.size, w] }
  nested.sort
  floats.max + words.max.size
CASES
  list = integers(size)
  { numbers: list, copy: integers(size), others: list.map { |n| n + 3 }, words: words(size), floats: floats(size),
    nested: list.each_slice(4).to_a, sorted: list.sort }
end
