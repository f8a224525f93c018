# frozen_string_literal: true

# Each file in targets/ gives bytes to some of the parsers. Whatever its `call` raises is a finding.
module Fuzz
  class Finding < Exception; end # rubocop:disable Lint/InheritException

  NAMES = Dir.children("#{__dir__}/targets").map { File.basename(it, ".rb") }.sort.freeze

  def self.target(name)
    $VERBOSE = nil
    require_relative "targets/#{name}"
    const_get("#{name.capitalize}Target").new
  end

  # rutile-fuzz replaces this with one after which reading beyond the String's end is an error.
  def self.seal(string) = string.freeze

  # A subclass has `call(input)`, `seeds`, and `words` for the dictionary.
  class Target
    ENCODINGS = %w[UTF-8 BINARY US-ASCII EUC-JP Shift_JIS ISO-8859-1 UTF-16LE UTF-32BE GB18030 Big5 Emacs-Mule
                   Windows-1251 CESU-8 UTF-16BE EUC-TW ISO-2022-JP].map { Encoding.find(it) }.freeze

    # In rutile-fuzz, more than this many bytes at once raises NoMemoryError.
    def largest_allocation = 1 << 20

    def prepare(folder)
      seeds.each_with_index { |seed, index| File.binwrite("#{folder}/corpus/seed-#{index}", seed) }
      lines = words.map { |word| %("#{word.bytes.map { format("\\x%02x", it) }.join}"\n) }
      File.write("#{folder}/dictionary", lines.join)
    end

    private

    def text(bytes, encoding = Encoding::UTF_8) = Fuzz.seal(String.new(bytes, encoding: encoding))
    def encoding_for(number) = ENCODINGS[number % ENCODINGS.size]
    def check(claim, holds) = holds || raise(Finding, "it is not so that #{claim}")

    # What the block gives, or nil if it refuses the input with one of `errors`.
    def attempt(*errors)
      checked(yield)
    rescue *errors
      nil
    end

    # A String remembers whether it is valid, and a wrong memory makes later code read beyond it.
    def checked(result)
      return result unless result.is_a?(String)

      fresh = result.unpack1("a*").force_encoding(result.encoding)
      check "the result knows its validity", fresh.valid_encoding? == result.valid_encoding?
      check "the result knows whether it is ASCII", fresh.ascii_only? == result.ascii_only?
      result
    end

    # Only an input that spells out a large size may run out of memory.
    def size_errors(input) = input.b.tr("0-9", "0").include?("00000") ? [NoMemoryError] : []
  end
end
