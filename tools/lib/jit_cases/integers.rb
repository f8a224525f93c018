# frozen_string_literal: true

require_relative "program"

module JitCases
  # Programs for range analysis and division. Each Integer is confined by a mask, a remainder or a comparison to
  # a range, is at one end of it as often as not, and is then taken to the edge of what a fixnum or an Array holds.
  class Integers < Program
    BITS = [1, 2, 3, 7, 8, 15, 16, 29, 30, 31, 32, 33, 47, 59, 60, 61, 61, 62].freeze
    DIVISORS = [2, 3, 3, 5, 6, 7, 7, 10, 16, 641, 1000, 1_000_003,
                (2**31) - 1, (2**32) + 1, (2**61) - 1, (2**62) - 1, -1, -3].freeze

    private

    def definition_count = @random.rand(4..8)

    def body
      @is_kernel = true
      @random.rand(1..3).times { line("#{declare(:i)} = edge(#{@random.rand(1000)}, #{pick(BITS)})") }
      statements(pick([1, 2, 3]), @random.rand(2..6))
      line("$log << [#{@variables[:i].join(", ")}]")
      line("0")
    end

    def bound = "(#{((2**pick(BITS)) * pick([1, 1, -1]) + pick([-2, -1, -1, 0, 0, 1])).clamp(-2**62, (2**62) - 1)})"
    def limits = [bound, bound].sort_by { |text| text[1..].to_i }.join(", ")
    def operand = pick([variable(:i), variable(:i), bound, pick(SMALL)])

    def confined(value)
      pick(["(#{value} & #{(2**pick(BITS)) - 1})", "(#{value} % #{pick(DIVISORS)})", "(#{value} >> #{pick(BITS)})",
            "(#{value} / #{pick(DIVISORS)})", "(#{value}).clamp(#{limits})", "(#{value} & #{operand})",
            "[#{value}, #{bound}].#{pick(%w[min max])}", "(#{value} % (#{operand} & 255 | 1))",
            "(#{value} <=> #{operand})", "(#{value}).abs", "a0.size", "(TEXT.getbyte(#{value} & 3))", value])
    end

    def expression(kind, depth = 2)
      return super unless kind == :i
      return variable(:i) if depth <= 0

      x = confined(expression(:i, depth - 1))
      y = chance(0.5) ? confined(variable(:i)) : operand
      pick(["(#{x} #{pick(%w[+ + - - * * | ^])} #{y})", "(#{x} #{pick(%w[+ - *])} #{bound})", "(#{x} << #{pick(BITS)})",
            "(#{x} #{pick(%w[<< >>])} (#{y} & #{pick([3, 31, 63])}))", "(#{x} ** 2)",
            "(#{x}).#{pick(%w[-@ ~ succ pred])}",
            "(#{x}).divmod(#{pick(DIVISORS)})[#{pick([0, 1])}]", "(#{x} #{pick(%w[/ %])} #{pick(DIVISORS)})", x])
    end

    def condition(depth = 1)
      return "(#{condition(0)} #{pick(%w[&& && ||])} #{condition(0)})" if depth.positive? && chance(0.3)
      return "((#{bound}#{pick(%w[.. ...])}#{bound}) === #{variable(:i)})" if chance(0.1)

      "(#{expression(:i, pick([0, 0, 1]))} #{pick(%w[< < <= > >= == !=])} #{pick([operand, operand, "a0.size"])})"
    end

    def simple_statement
      case @random.rand(12)
      when 0..3 then line("#{variable(:i)} = fit(#{expression(:i, pick([1, 2]))})")
      when 4, 5 then line("#{variable(:i)} #{pick(%w[+= -=])} #{pick(%w[1 1 2 -1 0])}")
      when 6 then line("$log << #{pick(%w[a0 TABLE])}[#{variable(:i)}#{pick(["", " + 1", " - 1", " & 3", " % 5"])}]")
      when 7 then line("$log << #{condition}")
      when 8 then line("#{pick(@jumps)} if #{condition}".sub("VALUE") { variable(:i) })
      when 9 then line("a0.#{pick(["pop", "push(1)"])} if a0.size.between?(1, 8) && #{condition}")
      else line("$log << #{expression(:i)}")
      end
    end

    def while_loop(depth)
      return super if chance(0.4)

      name = declare(:i)
      counter = fresh("n")
      start, test, step = pick(counted_loops(name))
      line("#{name}, #{counter} = #{start}, 0")
      nested("while #{test} && (#{counter} += 1) < 6", 5, ["break"]) do
        statements(depth)
        line("#{name} += #{step}")
      end
      line("end")
    end

    def counted_loops(name)
      limit = operand
      [["0", "#{name} < a0.size", 1], ["0", "#{name} <= a0.size", 1], ["a0.size - 1", "#{name} >= 0", -1],
       ["#{limit} - 3", "#{name} #{pick(%w[< <=])} #{limit}", pick([1, 2])],
       ["#{limit} + 3", "#{name} #{pick(%w[> >=])} #{limit}", pick([-1, -2])]]
    end
  end
end
