# frozen_string_literal: true

module JitCases
  # A random list of parameters, a body that shows what they were given, and arguments that mostly suit them.
  class Signature
    def initialize(random)
      @random = random
      @required = Array.new(pick([0, 1, 1, 2, 2, 3, 7])) { |at| pick([*["r#{at}"] * 9, "(r#{at}, *s#{at})"]) }
      @optional = Array.new(pick([0, 0, 1, 2])) { |at| "q#{at} = #{default}" }
      @rest = pick([[], [], [], ["*rest"], ["*rest"], ["*"]])
      @post = (@optional + @rest).empty? ? [] : pick([[], [], ["last"], %w[late last]])
      @keywords = %w[a b c].first(pick([0, 0, 0, 1, 2, 3])).map { |name| "#{name}: #{default if @random.rand < 0.7}" }
      @keyword_rest = pick([[], [], [], [], ["**others"], ["**others"], ["**"], refusal])
      @block = pick([[], [], ["&block"]])
    end

    def to_s = [*@required, *@optional, *@rest, *@post, *@keywords, *@keyword_rest, *@block].join(", ")

    # It changes what it has gathered, which must not be the caller's own Array or Hash.
    def body
      uses = { "rest" => ["rest", "rest << 0", "rest.size", "rest[0]"], "block" => ["block&.call(2)", "block.nil?"],
               "others" => ["others", "others.update(z: 0)", "others[:d]", "others.delete(:d)"] }
      names = to_s.scan(/(?:\A|, )[(*&]*([a-z]\w*)/).flatten - ["nil"]
      "[#{names.map { |name| pick(uses.fetch(name, [name])) }.join(", ")}]"
    end

    def arguments = [*splatted(positional), *keyword_arguments]

    private

    def pick(items) = items.sample(random: @random)
    def default = pick(["1", "0.5", "[]", "$round", "($log << :default).size", *@required.grep(/\Ar/)])

    # With other parameters than these, CRuby lets the keywords of ruby2_keywords through a `**nil`.
    def refusal = @rest.any? && (@optional + @post + @keywords).empty? ? ["**nil"] : []

    def positional
      count = @required.size + @post.size + @random.rand(0..(@optional.size + (@rest.size * 3)))
      count += pick([-1, 1]) if @random.rand < 0.08
      Array.new([count, 0].max) { "<value>" }
    end

    def splatted(values)
      return values if @random.rand < 0.55

      at = @random.rand(0..values.size)
      group = values[at, @random.rand(0..3)]
      splat = pick(["*[#{group.join(", ")}]", "*list(#{group.size}, <salt>)", "*list(#{group.size}, <salt>)"])
      [*values.first(at), splat, *splatted(values.drop(at + group.size))]
    end

    def keyword_arguments
      names = @keywords.select { |keyword| keyword.end_with?(": ") || @random.rand < 0.5 }.map { |keyword| keyword[0] }
      names << "d" if @random.rand < (@keyword_rest.empty? ? 0.08 : 0.6)
      pairs = names.shuffle(random: @random).map { |name| "#{name}: <value>" }
      options = "**options(%i[#{names.join(" ")}], <salt>)"
      pick([pairs, pairs, pairs, pairs, [options], [options], ["**{ #{pairs.join(", ")} }"], [*pairs.first(1), options],
            [options, *pairs.first(1)], [*pairs, pick(["**nil", "**{}", "**options([], <salt>)"])]])
    end
  end
end
