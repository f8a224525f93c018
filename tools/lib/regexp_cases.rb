# frozen_string_literal: true

# Makes random patterns and subjects over a small alphabet, and describes how they match. It has a generator of
# its own, so that a seed gives the same cases on every Ruby.
class RegexpCases
  LETTERS = ["a", "a", "a", "b", "b", "c", "A", "é", "É", " ", "\n", "1"].freeze
  ATOMS = (%w[a a a b b c A é 1 . . \\w \\W \\d \\s \\S \\h \\n \\R \\p{Lower} \\P{Alpha} \\x61 \\u00e9] +
           %w[[ab] [^a] [a-c] [^\\w] [é-ü] [[:upper:]] [[:^alpha:]] [a-c&&[^b]] [\\d\\s]]).freeze
  # CRuby refuses the others in a look-behind, some only when it ignores case.
  FIXED_ATOMS = ATOMS.grep_v(/\\R|Lower|upper|alpha/).freeze
  ANCHORS = %w[^ $ \\A \\z \\Z \\b \\B \\G].freeze
  REPEATS = %w[* * + + ? ? *? +? ?? *+ ++ ?+ {2} {1,2} {,2} {2,} {1,3}? {0} {2,30}].freeze
  OPENERS = %w[( ( ( (?: (?: (?> (?= (?! (?i: (?m: (?a: (?u:].freeze

  def initialize(seed)
    @state = seed
    $VERBOSE = nil
  end

  def next_source
    @closed_groups = []
    @group_count = 0
    choice(3).force_encoding(Encoding::UTF_8)
  end

  def next_subjects = Array.new(4) { Array.new(below(9)) { pick(LETTERS) }.join }

  def next_line
    source = next_source
    "#{source.dump} #{describe(source, next_subjects)}"
  end

  def describe(source, subjects)
    regexp = Regexp.new(source)
    subjects.map { |subject| "#{subject.dump}=#{spans(regexp.match(subject))}" }.join(" ")
  rescue RegexpError => e
    e.message.b.split(": /").first
  end

  private

  def spans(match) = match ? Array.new(match.size) { |group| match.offset(group).join("-") }.join(",") : "no"

  def below(limit)
    @state = ((@state * 48_271) + 11) % 2_147_483_647
    (@state >> 8) % limit
  end

  def pick(items) = items[below(items.size)]
  def choice(depth) = Array.new(pick([1, 1, 1, 2, 2, 3])) { sequence(depth) }.join("|")
  def sequence(depth) = Array.new(pick([0, 1, 1, 1, 2, 2, 2, 3, 3, 4])) { term(depth) }.join
  def repeated(atom) = below(5) < 2 ? atom + pick(REPEATS) : atom

  def term(depth)
    case below(depth.zero? ? 13 : 20)
    when 0 then pick(ANCHORS)
    when 1 then look_behind
    when 2 then reference
    when 3..12 then repeated(pick(ATOMS))
    else repeated(group(depth - 1))
    end
  end

  def group(depth)
    opener = pick(OPENERS)
    number = opener == "(" && (@group_count += 1)
    text = "#{opener}#{choice(depth)})"
    @closed_groups << number if number
    text
  end

  def look_behind
    alternatives = Array.new(1 + below(2)) { Array.new(1 + below(2)) { pick(FIXED_ATOMS) }.join }
    "(?<#{pick(%w[= !])}#{alternatives.join("|")})"
  end

  def reference
    return pick(ATOMS) if @closed_groups.empty?

    number = pick(@closed_groups)
    pick(["\\k<#{number}>", "\\k<#{number}>", "\\g<#{number}>", "(?(#{number})#{pick(ATOMS)}|#{pick(ATOMS)})"])
  end
end
