# frozen_string_literal: true

require_relative "expressions"
require_relative "statements"

module JitCases
  ROUNDS = 60

  # The random part of a program: a few methods, each of which may call those before it. The harness runs them.
  class Program
    include Expressions
    include Statements

    KINDS = %i[i f v a o].freeze
    MOST_STEPS = 1500 # Roughly, the statements that one call may run.
    Callee = Struct.new(:name, :style, :steps)
    PARAMETERS = { plain: "", optional: ", i1 = i0 + 1, f1 = 0.5", rest: ", *a1", keywords: ", i1: 4, f1: f0",
                   many: ", i1 = 1, f1 = 2.0, i2 = 3" }.freeze

    def initialize(seed)
      @random = Random.new(seed)
      @lines = []
      @callees = []
      @indent = 0
      @name_count = 2
      line("SEED = #{seed}")
      line("module Work")
      preamble
      definition_count.times { |index| definition("m#{index}") }
      line("end")
    end

    attr_reader :lines

    def stresses_collector? = false
    def fixtures = []

    private

    def preamble = nil
    def definition_count = @random.rand(2..5)
    def pick(items) = items.sample(random: @random)
    def chance(probability) = @random.rand < probability
    def fresh(prefix) = "#{prefix}#{@name_count += 1}"
    def variable(kind) = pick(@variables[kind])
    def declare(kind) = fresh(kind).tap { |name| @variables[kind] << name }

    def line(text)
      @steps += @repeats if @repeats
      @lines << "#{"  " * @indent}#{text}"
    end

    # What the body declares is forgotten after it. It runs up to `turns` times, and may leave by `jumps`.
    def nested(opening, turns = 1, jumps = [], outer_jumps = @jumps)
      line(opening)
      saved = [@variables, @repeats, @jumps]
      @variables = @variables.transform_values(&:dup)
      @repeats *= turns
      @jumps = jumps + outer_jumps.reject { |jump| jumps.include?("break") && jump.end_with?("redo") }
      @indent += 1
      yield
      @indent -= 1
      @variables, @repeats, @jumps = saved
    end

    def definition(name)
      style = pick(PARAMETERS.keys)
      @variables = KINDS.to_h { |kind| [kind, ["#{kind}0"]] }
      PARAMETERS[style].scan(/\b[ifa][12]\b/) { |extra| @variables[extra[0].to_sym] << extra }
      @steps, @repeats, @jumps, @may_yield = 0, 1, ["return VALUE"], chance(0.4)
      @is_kernel = chance(0.4) # With few calls, so that there is more to move out of loops and keep in registers.
      nested("def #{name}(i0, f0, v0, a0, o0#{PARAMETERS[style]})") { body }
      line("end")
      @callees << Callee.new(name, style, @steps)
    end

    def body
      pick([0, 1, 3, 6, 30]).times do
        kind = pick(%i[i i i f f f a o])
        value = expression(kind, 1)
        line("#{declare(kind)} = #{value}")
      end
      statements(pick([1, 2, 3, 3]), @random.rand(1..6))
      line("$log << [#{@variables.values_at(:i, :f, :v).flatten.join(", ")}]") if chance(0.8)
      line(bounded(:i))
    end

    def call(depth)
      callee = pick(@callees)
      return unless callee && @steps + (callee.steps * @repeats) < MOST_STEPS

      @steps += callee.steps * @repeats
      arguments = KINDS.map { |kind| argument(kind, depth - 1) } + extra_arguments(callee.style)
      "#{"#{leaf(:o)}." if chance(0.3)}#{callee.name}(#{arguments.join(", ")})#{literal_block}"
    end

    def argument(kind, depth) = expression(kind, depth)

    def extra_arguments(style)
      case style
      when :plain then []
      when :keywords then ["i1: #{leaf(:i)}", "f1: #{leaf(:f)}"].sample(@random.rand(3), random: @random)
      when :rest then Array.new(@random.rand(3)) { leaf(:i) }
      else [leaf(:i), leaf(:f)].first(@random.rand(3))
      end
    end

    def literal_block
      pick(["", "", " { |x, y| x - y }", " { |x| #{variable(:i)} = fit(x) }", " { |x, y| x > y ? (break x) : y }",
            " { |x| #{variable(:f)} += 1.5; x.odd? ? (return 1) : x }"])
    end
  end
end
