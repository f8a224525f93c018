# frozen_string_literal: true

# A hand-written JSON parser and printer, a character at a time.

require_relative "../harness/harness"

class JsonParser
  ESCAPES = { "n" => "\n", "t" => "\t", '"' => '"', "\\" => "\\" }.freeze
  KEYWORDS = { "true" => true, "false" => false, "null" => nil }.freeze

  def initialize(text)
    @text = text
    @position = 0
  end

  def value
    skip_space
    case peek
    when "{" then sequence("}") { pair }.to_h
    when "[" then sequence("]") { value }
    when '"' then string
    when "-", "0".."9" then number
    else KEYWORDS.fetch(take_while { |char| char.between?("a", "z") })
    end
  end

  private

  def peek = @text[@position]
  def advance = peek.tap { @position += 1 }

  def skip_space
    @position += 1 while [" ", "\n"].include?(peek)
  end

  def expect(char)
    skip_space
    raise ArgumentError, "expected #{char} at #{@position}" unless advance == char
  end

  def take_while
    start = @position
    @position += 1 while peek && yield(peek)
    @text[start...@position]
  end

  def sequence(closing)
    items = []
    until advance == closing
      skip_space
      items << yield unless peek == closing
      skip_space
    end
    items
  end

  def pair
    key = string
    expect(":")
    [key, value]
  end

  def string
    expect('"')
    result = +""
    while (char = advance) != '"'
      result << (char == "\\" ? ESCAPES.fetch(advance) : char)
    end
    result
  end

  def number
    digits = take_while { |char| "-0123456789.".include?(char) }
    digits.include?(".") ? digits.to_f : digits.to_i
  end
end

def to_text(value, indent = "")
  inner = "#{indent}  "
  case value
  when Hash
    "{\n#{value.map { |key, item| "#{inner}#{key.inspect}: #{to_text(item, inner)}" }.join(",\n")}\n#{indent}}"
  when Array then "[#{value.map { |item| to_text(item, inner) }.join(", ")}]"
  when nil then "null"
  else value.inspect
  end
end

random = Random.new(3)
ORDERS = Array.new(900) do |id|
  lines = Array.new(random.rand(4)) { { "sku" => "A-#{random.rand(900)}", "price" => random.rand(9000) / 100.0 } }
  { "id" => id, "note" => "line\t#{id}\n\"ok\"", "paid" => id.even?, "coupon" => nil, "lines" => lines }
end

run_benchmark do
  text = to_text(ORDERS)
  [text.size, JsonParser.new(text).value == ORDERS]
end
