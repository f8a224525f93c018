# frozen_string_literal: true

# Strings, regexps and hashes: indexes the words of a generated text.

require_relative "harness/harness"

SYLLABLES = %w[ka lo mi ren tu sa vel or an di pre um es tho ny qua].freeze

def word(number) = number.digits(SYLLABLES.size).map { |digit| SYLLABLES[digit] }.join

def sentence(number)
  words = Array.new(5 + (number % 9)) { |place| word(((number * 7919) + (place * 104_729)) % (50 + (number % 3000))) }
  "#{words.join(number.even? ? " " : ", ").capitalize}."
end

TEXT = Array.new(12_000) { |number| sentence(number) }.join("\n").freeze

run_benchmark do
  counts = Hash.new(0)
  TEXT.each_line { |line| line.downcase.scan(/[a-z]+/) { |word| counts[word] += 1 } }
  by_initial = counts.keys.group_by { |word| word[0] }.transform_values(&:size)
  commonest = counts.sort_by { |word, count| [-count, word] }.first(20)
  [by_initial, commonest.map { |word, count| "#{word.ljust(12)}#{count}" }]
end
