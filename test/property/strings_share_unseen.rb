# frozen_string_literal: true

# test: long 200
# Copies and long tails share bytes with their source. Each String here has an Array of bytes as its model, and after
# every change to one, all must still equal theirs and know their validity.
require_relative "support/property"

class Strings
  SIZES = [0, 1, 15, 16, 120, 127, 128, 134, 135, 136, 137, 255, 300, 600].freeze # Around what is inline, and what is shared.
  COUNT = 6

  def initialize
    @strings, @models = Array.new(COUNT) { fresh }.transpose
  end

  def fresh
    unit = one_of(["ab", "x yz", "é", "aあ", "😀 "])
    string = unit * (one_of(SIZES) / unit.bytesize) + "q" * below(3)
    [string, string.bytes]
  end

  # `string` is changed or replaced; `other` is read, and may be the same.
  def step(name)
    @at, from = below(COUNT), below(COUNT)
    @string, @model, @other, @other_model = @strings[@at], @models[@at], @strings[from], @models[from].dup
    send(@model.size > 2000 ? :renew : name)
  end

  def become(string, model) = (@strings[@at], @models[@at] = string, model)
  def place(size) = one_of([0, size, below(size + 1), below([size, 4].min + 1)])

  def as_bytes
    [@string, @other].each { it.force_encoding(Encoding::BINARY) }
    yield
    [@string, @other].each { it.force_encoding(Encoding::UTF_8) }
  end

  def renew = become(*fresh)
  def copy = become(one_of([@other.dup, String.new(@other), "#{@other}", @other * 1, (-@other).dup]), @other_model)
  def tail(from = place(@other_model.size)) = become(@other.byteslice(from..), @other_model.drop(from))
  def middle(from = place(@other_model.size), size = below(400)) = become(@other.byteslice(from, size), @other_model[from, size])
  def sum = become(@string + @other, @model + @other_model)
  def replace = become(@string.replace(@other), @other_model)
  def append = become(@string << @other, @model + @other_model)
  def append_one(text = one_of(["a", "é", "\xA9"])) = become(@string << text, @model + text.bytes)
  def prepend = become(@string.prepend(@other), @other_model + @model)
  def clear = become(@string.clear, [])
  def translate = as_bytes { become(@string.tr!("ab", "ba") || @string, @model.map { { 97 => 98, 98 => 97 }.fetch(it, it) }) }
  def upcase = as_bytes { become(@string.upcase! || @string, @model.map { it.between?(97, 122) ? it - 32 : it }) }
  def reverse = as_bytes { become(@string.reverse!, @model.reverse) }
  def chop = as_bytes { become(@string.chop! || @string, @model[...-1]) }
  def pack_into = become([1].pack("C", buffer: @string), @model + [1])

  def set_byte(byte = one_of([65, 0x80, 0xC3]))
    return if @model.empty?

    at = below(@model.size)
    @string.setbyte(at, @model[at] = byte)
  end

  def cut(from = place(@model.size), size = one_of([1, 3, 130, 5000]))
    as_bytes { same @model.slice!(from, size), @string.slice!(from, size).bytes }
  end

  def cut_character
    return unless @string.valid_encoding? && @model.any?

    @model.shift(@string.slice!(0).bytesize)
  end

  def splice(from = place(@model.size), size = below(200))
    as_bytes { @string[from, size] = @other }
    @model[from, size] = @other_model
  end

  # A Hash's key and a MatchData's subject are copies too.
  def keep_in_secret
    before = @model.dup
    kept = [{ @string => 1 }.keys[0], *(/\z/.match(@string).string if @string.valid_encoding?)]
    set_byte
    append_one
    kept.each { same before, it.bytes }
  end

  def check
    @strings.zip(@models) do |string, model|
      expected = model.pack("C*").force_encoding(Encoding::UTF_8)
      same expected, string
      next if below(3) > 0 # Asking makes a String remember, and steps must meet both kinds.

      same(*[expected, string].map { [it.size, it.valid_encoding?, it.ascii_only?, it.hash] })
    end
  end
end

STEPS = %i[renew renew renew copy copy copy tail tail tail middle sum replace replace append append_one prepend clear translate
           upcase reverse chop pack_into set_byte cut cut cut_character splice keep_in_secret].freeze

strings = Strings.new
property("a change to one String changes no other", 10_000) do
  strings.step(one_of(STEPS))
  GC.start(full_mark: below(8) == 0) if below(20) == 0 # What is shared must outlive its first owner.
  strings.check
end
