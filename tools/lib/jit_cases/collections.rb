# frozen_string_literal: true

require_relative "templated"

module JitCases
  # Programs for Strings (s) and Hashes (h), which alias, share their contents and change between two reads.
  class Collections < Templated
    STRINGS = ['+"ab"', '+""', '+"é€"', '+"more than fits in the cell, so that it is shared"', "text(<salt>)",
               "text(<salt>)", "text(<salt>)", "<string>", "<string>.dup", "(<string> + <piece>)[0, 90]", "<int>.to_s",
               "\"(\#{<string>}\#{<int>})\"[0, 90]", "\"-\#{v0}\#{f0}\"", "(<string>[<index>] || +\"\")",
               "(<string>[1..] || +\"\")", "(<string>.byteslice(<index>, 40) || +\"\")", "<string>.b",
               "<string>.reverse", "(<int> & 255).chr", "String.new"].freeze
    HASHES = ["{}", "{ a: <int>, b: f0 }", "{ <key> => <int>, <key> => 2 }", '{ "ab" => 1, 1 => 2 }', "Hash.new(0)",
              "table(<salt>)", "table(<salt>)", "table(<salt>)", "<hash_name>", "<hash_name>.dup",
              "{ **<hash_name>, c: 1 }", "<hash_name>.merge(<hash_name>)", "<hash_name>.select { |_, v| v }",
              "<hash_name>.transform_values { <int> }"].freeze
    COUNTS = ["<string>.size", "<string>.bytesize", "(<string>.getbyte(<index>) || 0)", "(<string> <=> <piece>)",
              "(<string>[<index>]&.ord || 0)", "(<string>.index(<piece>) || -1)", "<hash_name>.size",
              "<string>.each_byte.sum", "(<hash_name>[<key>] ? 1 : 0)", "<hash_name>.count { |_, v| v == 1 }"].freeze
    TESTS = ["(<string> == <piece>)", "(<string> != <piece>)", "(<piece> === <string>)", "<string>.empty?",
             "(<string>[<index>] == <piece>)", "<string>.start_with?(<piece>)", "<string>.ascii_only?",
             "<string>.valid_encoding?", "<string>.frozen?", "<string>.equal?(<string>)", "<hash_name>.key?(<key>)",
             "<hash_name>.empty?", "(<hash_name> in { a: Integer })", "(<hash_name> == <hash_name>)",
             "%w[a ab é].include?(<string>)",
             '(case <string> when "a", "ab" then 1 when "" then nil else 2 end)'].freeze
    READS = ["<count>", "<test>", "<string>.dup", "<string>[<index>]", "<string>.encoding", "<hash_name>[<key>]",
             "<hash_name>[<key>]", "<hash_name>.fetch(<key>, 0)", "<hash_name>.fetch(<key>) { <int> }",
             "<hash_name>.keys.inspect", "(<string>.scrub.b =~ /(b+)|\\d/ && [$1, $~.begin(0)])", "$~&.to_a",
             "<hash_name>.dig(<key>)", "(<hash_name> in { a:, **rest }) && [a, rest]"].freeze
    WRITES = ["IT << <piece> if IT.bytesize < 90", "IT << <piece> if IT.bytesize < 90", "IT << (<int> & 255)",
              "IT.setbyte(<int> % IT.bytesize, <int>) unless IT.empty?", "IT.setbyte(0, 200) unless IT.empty?",
              "IT.replace(<piece>)", "IT.clear", "IT.chop!", "IT[0] = <piece> if IT.size.between?(1, 60)",
              "IT.force_encoding(Encoding::BINARY) if <late>", "IT.freeze if <late>",
              "IT.dup.each_char { |c| <int_name> ^= c.bytesize }"].freeze
    STORES = ["IT[<key>] = <int>", "IT[<key>] = <int>", "IT[<key>] = f0 * 2", "IT[<key>] ||= <int>", "IT[:a] = <int>",
              "IT[<key>] = IT.fetch(<key>, 0)", "IT.delete(<key>)", "IT.shift", "IT.clear if <condition>",
              "IT.update(<hash_name>)", "12.times { |n| IT[n] = n } if <condition>", "IT.default = 5 if <late>",
              "IT.freeze if <late>", "IT.rehash", "IT.each { |k, v| IT[k] = <int> if v }",
              "IT.each_key { |k| IT.delete(k) if <condition> }", "IT.each { IT[:late] = 1 if <late> }",
              "IT.each { |k, _| break if k == <key> }"].freeze

    def fixtures = %w[collections]

    private

    def definition_count = @random.rand(2..4)

    def body
      @variables.update(s: [], h: [])
      line("#{declare(:s)}, #{declare(:h)} = text(#{salt}), table(#{salt})")
      @random.rand(3).times { new_variable }
      statements(pick([0, 1, 2, 2]), @random.rand(3..7))
      line("$log << [#{@variables.values_at(:s, :h, :i).flatten.join(", ")}].inspect")
      line(fill("<count>"))
    end

    def string = variable(:s)
    def hash_name = variable(:h)
    def piece = pick(['"a"', '"ab"', '"é"', '""', "<string>", "<string>", "text(<salt>)"])
    def key = pick([":a", ":a", ":b", "1", '"ab"', "<int_name>", "<string>", "v0", "some_key(<salt>)"])
    def index = pick(["0", "1", "-1", "<int> & 3", "<int> % 11 - 5"])
    def count = pick(COUNTS)
    def test = pick(TESTS)
    def late = "$round > #{@random.rand(30...ROUNDS)}"
    def expression(_kind, _depth = 2) = fill(count)
    def condition(depth = 1) = chance(0.5) ? fill(test) : super

    def new_variable
      kind, templates = pick([[:s, STRINGS], [:h, HASHES]])
      value = fill(pick(templates))
      line("#{chance(0.5) ? variable(kind) : declare(kind)} = #{value}")
    end

    def simple_statement
      case @random.rand(16)
      when 0, 1 then new_variable
      when 2..5 then line(fill(pick(WRITES).gsub("IT", string)))
      when 6..9 then line(fill(pick(STORES).gsub("IT", hash_name)))
      when 10..13 then line(fill("$log << (#{pick(READS)})"))
      when 14 then write(["<int_name> = <count> || 0"])
      else plain_statement
      end
    end
  end
end
