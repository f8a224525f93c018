# frozen_string_literal: true

class Ripper
  # A regular expression over kinds of token, such as "ident sp $(op)", where only a group marked by `$` captures.
  # Each kind becomes one letter, so that a Regexp can do the matching.
  class TokenPattern
    class Error < StandardError; end
    class CompileError < Error; end
    class MatchError < Error; end

    class MatchData
      def initialize(tokens, match)
        @tokens, @match = tokens, match
      end

      def string(group = 0) = @match[group] ? @tokens[Range.new(*@match.offset(group), true)].map { it[2] }.join : +""
    end

    LETTERS = SCANNER_EVENTS.map { :"on_#{it}" }.zip([*"a".."z", *"A".."Z", *"0".."9"]).to_h.freeze
    private_constant :LETTERS

    def self.compile(pattern) = new(pattern)

    def initialize(pattern)
      stray = pattern[/[^\w\s$()\[\]{}?*+.]/]
      raise CompileError, "invalid char in pattern: #{stray.inspect}" if stray

      @regexp = Regexp.new(pattern.scan(/\w+|\$\(|\S/).map { translate(it) }.join)
    rescue RegexpError => e
      raise CompileError, e.message
    end

    def match(source) = match_list(Ripper.lex(source))
    def match_list(tokens) = @regexp.match(tokens.map { LETTERS.fetch(it[1]) }.join) { MatchData.new(tokens, it) }

    private

    def translate(word)
      case word
      when "$(" then "("
      when "(" then "(?:"
      when /\A[a-z_]/i then LETTERS.fetch(:"on_#{word}") { raise CompileError, "unknown token: #{word}" }
      else word
      end
    end
  end
end
