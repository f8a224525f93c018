# frozen_string_literal: true

# An input is a byte each for the source encoding, the destination, the options and the size of the pieces; then text.
class Fuzz::TranscodeTarget < Fuzz::Target
  ALL = Encoding.list.sort_by(&:name).freeze
  OPTIONS = [{}, { invalid: :replace, undef: :replace }, { invalid: :replace, undef: :replace, replace: "é?" },
             { xml: :text }, { xml: :attr, invalid: :replace }, { universal_newline: true, undef: :replace },
             { crlf_newline: true }, { cr_newline: true, invalid: :replace }, { lf_newline: true },
             { fallback: ->(character) { character.bytesize.to_s } }].freeze
  ERRORS = [EncodingError, ArgumentError, NotImplementedError].freeze

  def call(input)
    return if input.bytesize < 4

    from, to, choice, piece = input.unpack("C4")
    source, to, options = text(input.byteslice(4..), any_encoding(from)), any_encoding(to), OPTIONS[choice % OPTIONS.size]
    attempt(*ERRORS) { source.encode(to, **options) }
    attempt(*ERRORS) { source.scrub }
    attempt(*ERRORS) { [source.inspect, source.dump, source.reverse, source.grapheme_clusters.size] }
    check_pieces(source, to, options.except(:fallback), piece)
  end

  def seeds
    texts = { "UTF-16LE" => "a😀\r\n", "UTF-32" => "é<&", "UTF-16" => "😀", "EUC-JP" => "あｱ丂", "Shift_JIS" => "表ｱ\\",
              "ISO-2022-JP" => "aあb", "GB18030" => "中😀", "Big5" => "中", "ISO-8859-1" => "é",
              "CESU-8" => "😀", "EUC-KR" => "한", "IBM037" => "a\n" }
    texts.flat_map do |name, sample|
      other, utf8 = [name, "UTF-8"].map { ALL.index(Encoding.find(it)) }
      [[utf8, other, 0, 0, sample].pack("C4a*"), [other, utf8, 1, 17, sample.encode(name)].pack("C4a*")]
    end
  end

  def words = ["\e$B", "\e(B", "\e(I", "\e(J", "\e$@", "\xFE\xFF", "\xFF\xFE", "\xED\xA0\xBD", "\r\n", "あ", "😀", "が", "ｶﾞ"]

  private

  def any_encoding(byte) = byte < 200 ? ALL[byte % ALL.size] : Encoding::UTF_8

  def check_pieces(source, to, options, piece)
    whole = attempt(*ERRORS) { convert(source, to, options, source.bytesize + 1, nil) } or return
    in_pieces = attempt(*ERRORS) { convert(source, to, options, piece % 8 + 1, piece / 8 % 8 + 1) }
    check "pieces convert as the whole does", in_pieces == whole
  end

  # Goes on after each error. `room` is how much each call may write.
  def convert(source, to, options, size, room)
    converter = Encoding::Converter.new(source.encoding, to, **options)
    output = +""
    0.step(source.bytesize - 1, size) { drain(converter, source.byteslice(it, size), output, room, true) }
    drain(converter, +"", output, room, false)
    output
  end

  def drain(converter, piece, output, room, partial)
    done = partial ? :source_buffer_empty : :finished
    until converter.primitive_convert(piece, output, nil, room, partial_input: partial) == done
      converter.primitive_errinfo
      converter.last_error&.message
    end
  end
end
