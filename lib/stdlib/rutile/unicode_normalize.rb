# frozen_string_literal: true

# Unicode's normalization forms (annex 15), for String#unicode_normalize: decompose, put the marks in order, and
# perhaps compose again.
module UnicodeNormalize
  sections = File.read("#{__dir__}/normalization_tables.txt", encoding: Encoding::US_ASCII).split(/^\[.*\]\n/).drop(1)
  classes, canonical, compatible, composites = sections.map { |text| text.lines.map { |line| line.split.map(&:hex) } }

  RANKS = classes.each.with_index(1).flat_map { |marks, rank| marks.map { |mark| [mark, rank] } }.to_h.freeze
  CANONICAL = canonical.to_h { |code, *parts| [code, parts] }.freeze
  COMPATIBLE = CANONICAL.merge(compatible.to_h { |code, *parts| [code, parts] }).freeze
  COMPOSITES = composites.to_h { |code, start, ending| [(start << 21) | ending, code] }.freeze
  DECOMPOSITIONS = { nfc: CANONICAL, nfd: CANONICAL, nfkc: COMPATIBLE, nfkd: COMPATIBLE }.freeze
  OTHER_FORMS = %w[UTF-16BE UTF-16LE UTF-32BE UTF-32LE GB18030].map { |name| Encoding.find(name) }.freeze

  # A Hangul syllable is a leading letter, a vowel and perhaps a trailing letter.
  SYLLABLES = (0xAC00..0xD7A3)
  LEADS = (0x1100..0x1112)
  VOWELS = (0x1161..0x1175)
  TRAILS = (0x11A8..0x11C2)
  ENDINGS = TRAILS.size + 1

  private_constant(*constants)

  class << self
    def normalize(string, form = :nfc)
      case (encoding = string.encoding)
      when Encoding::US_ASCII then String.new(string)
      when Encoding::UTF_8 then normalize_utf8(string, form)
      when *OTHER_FORMS then normalize_utf8(string.encode(Encoding::UTF_8), form).encode(encoding)
      else raise Encoding::CompatibilityError, "Unicode Normalization not appropriate for #{encoding}"
      end
    end

    def normalized?(string, form = :nfc) = normalize(string, form) == string

    private

    def normalize_utf8(string, form)
      table = DECOMPOSITIONS.fetch(form) { raise ArgumentError, "Invalid normalization form #{form}." }
      return String.new(string) if string.ascii_only?

      codes = order(string.codepoints.flat_map { |code| table[code] || split_syllable(code) })
      (%i[nfc nfkc].include?(form) ? compose(codes) : codes).pack("U*")
    end

    def split_syllable(code)
      return code unless SYLLABLES.cover?(code)

      pair, ending = (code - SYLLABLES.first).divmod(ENDINGS)
      letters = [LEADS.first + (pair / VOWELS.size), VOWELS.first + (pair % VOWELS.size)]
      ending.zero? ? letters : letters << (TRAILS.first + ending - 1)
    end

    # Marks of one class keep their order.
    def order(codes)
      codes.chunk_while { |a, b| RANKS.key?(a) && RANKS.key?(b) }.flat_map do |run|
        run.size == 1 ? run : run.sort_by.with_index { |mark, index| [RANKS[mark], index] }
      end
    end

    # A character joins the last starter unless one of its own class or a higher one lies between them.
    def compose(codes)
      starter = nil
      codes.each_with_object([]) do |code, result|
        rank = RANKS.fetch(code, 0)
        reaches = starter && (starter == result.size - 1 || RANKS[result.last] < rank)
        composite = reaches && composite_of(result[starter], code)
        next result[starter] = composite if composite

        starter = result.size if rank.zero?
        result << code
      end
    end

    def composite_of(start, ending)
      if LEADS.cover?(start) && VOWELS.cover?(ending)
        SYLLABLES.first + ((((start - LEADS.first) * VOWELS.size) + ending - VOWELS.first) * ENDINGS)
      elsif SYLLABLES.cover?(start) && TRAILS.cover?(ending)
        start + ending - TRAILS.first + 1 if ((start - SYLLABLES.first) % ENDINGS).zero?
      else
        COMPOSITES[(start << 21) | ending]
      end
    end
  end
end
