# frozen_string_literal: true

require_relative "regexp_cases"

# Cases for the PCRE2 tier: mostly constructs that it takes, over so few letters that near misses are common.
class DenseRegexpCases < RegexpCases
  DENSE_ATOMS = %w[a a a a b b . [ab] [^a] ab aa \\n].freeze
  DENSE_OPENERS = %w[( ( ( (?: (?: (?= (?! (?i: (?m:].freeze
  GROUP_REPEATS = ["", "", "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}"].freeze
  ALPHABETS = [%w[a a a b b c], %w[a a a b b A], %W[a a b \n é]].freeze

  def next_source = choice(1 + below(2))
  def next_subjects = (ALPHABETS * 2).map { |letters| Array.new(below(10)) { pick(letters) }.join }

  private

  def term(depth)
    case below(depth.zero? ? 10 : 15)
    when 0 then pick(ANCHORS)
    when 1..9 then repeated(pick(DENSE_ATOMS))
    else "#{pick(DENSE_OPENERS)}#{choice(depth - 1)})#{pick(GROUP_REPEATS)}"
    end
  end
end
