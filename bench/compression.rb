# frozen_string_literal: true

# Bytes, bits and integer keys: compresses a text by Lempel, Ziv and Welch's method, then expands it again.

require_relative "harness/harness"

DICTIONARY_SIZE = 4096

def compress(text)
  codes = {}
  output = []
  prefix = nil
  text.each_byte do |byte|
    next prefix = byte unless prefix

    key = (prefix << 8) | byte
    prefix = codes.fetch(key) do
      output << prefix
      codes[key] = 256 + codes.size if 256 + codes.size < DICTIONARY_SIZE
      byte
    end
  end
  output << prefix
end

def expand(codes)
  phrases = Array.new(256) { |byte| byte.chr.b }
  previous = nil
  codes.each_with_object(String.new) do |code, text|
    phrase = phrases[code] || (previous + previous[0])
    phrases << (previous + phrase[0]) if previous && phrases.size < DICTIONARY_SIZE
    text << phrase
    previous = phrase
  end
end

log = Array.new(25_000) do |line|
  "#{line % 24}:#{line % 60} GET /items/#{line * line % 1009} #{200 + (line % 3)}\n"
end.join

run_benchmark do
  codes = compress(log)
  raise "the text did not survive" unless expand(codes) == log

  [codes.size, codes.sum]
end
