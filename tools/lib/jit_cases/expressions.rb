# frozen_string_literal: true

module JitCases
  # Random expressions of five kinds. A variable's first letter is its kind: i for an Integer, f for a Float,
  # a for an Array of Integers, o for an object and v for anything. Late in a run the kinds stop being respected.
  module Expressions
    SMALL = %w[0 1 1 2 3 4 5 7 8 10 16 255 -1 -2 -3 -8].freeze
    EDGES = [30, 31, 32, 53, 61, 62, 63].flat_map { |bit| [2**bit, (2**bit) - 1, -2**bit, (-2**bit) - 1] }.freeze
    FLOATS = %w[0.0 -0.0 1.0 0.5 -1.5 2.0 3.25 0.1 1e10 1e-300 1e300 1.727233711018889e-77 4611686018427387904.0].freeze
    OTHERS = ["nil", "nil", "true", "false", ":a", ":b", '"s"'].freeze
    COMPARISONS = %w[< <= > >= == != ===].freeze

    private

    def expression(kind, depth = 2)
      return leaf(kind) if depth <= 0 || chance(0.15)

      case kind
      when :i then integer(depth - 1)
      when :f then float(depth - 1)
      when :a then array(depth - 1)
      when :o then object
      else anything(depth - 1)
      end
    end

    def leaf(kind)
      return variable(kind) if chance(0.7)

      case kind
      when :i then chance(0.05) ? "(#{pick(EDGES)})" : pick(SMALL + %w[@i0 @i1 @i2 $i0 LIMIT Work::STEP])
      when :f then pick(FLOATS + %w[@f0 @f0 $f0 SCALE])
      when :a then pick(%w[@a0 TABLE])
      when :o then pick(%w[self SHARED])
      else pick(OTHERS + %w[@v0 @v1 $v0] + [variable(:i), variable(:f)])
      end
    end

    def integer(depth)
      x, y = Array.new(2) { expression(:i, depth) }
      case @random.rand(30)
      when 0..6 then "(#{x} #{pick(%w[+ + - - * & | ^])} #{y})"
      when 7 then "(#{x} #{pick(%w[/ %])} #{pick(["(#{y} | 1)", pick(%w[1 2 3 4 7 -3 -4 1024]), "(#{y} % 9 + 2)"])})"
      when 8 then chance(0.1) ? "(#{x} #{pick(%w[/ %])} #{y})" : "#{x}[#{shift_count(y)}]"
      when 9, 10 then "(#{x} #{pick(%w[<< >>])} #{shift_count(y)})"
      when 11 then "(#{x}).#{pick(%w[-@ ~ succ pred abs to_i])}"
      when 12 then "#{tame(expression(:f, depth))}.#{pick(%w[to_i floor ceil round])}"
      when 13 then "#{expression(:a, depth)}.#{pick(%w[size length])}"
      when 14, 15 then "(#{expression(:a, depth)}#{chance(0.6) ? "[#{index(y)}]" : pick(%w[.first .last])} || #{x})"
      when 16, 17 then "#{expression(:o, depth)}.#{pick(["i0", "i1", "i2", "mix(#{x})", "send(:mix, #{x})"])}"
      when 18 then "(#{condition(depth)} ? #{x} : #{y})"
      when 19 then "(#{variable(:i)} = fit(#{x}))"
      when 20 then @may_yield ? "(block_given? ? yield(#{x}, #{y}) : #{x})" : x
      when 21 then "(TEXT.getbyte(#{index(x)}) || TEXT.bytesize)"
      when 22 then pick(["#{expression(:a, depth)}.sum", "#{variable(:a)}.inject(#{x}) { |s, e| s ^ e }"])
      when 23 then pick(["add(*[#{x}, #{y}])", "ADD.call(#{x}, #{y})", "method(:add).call(#{x}, #{y})"])
      when 24 then "seven(#{Array.new(7) { leaf(:i) }.join(", ")})"
      when 25 then pick(["(#{x} <=> #{y})", "[#{x}, #{y}].#{pick(%w[min max])}", "(#{x}).clamp(-3, LIMIT)"])
      when 26 then pick(["#{leaf(:o)}.unheard_of(#{x})", "PAIRS.size", "WORD.size", "WORD.ord"])
      when 27 then "[#{leaf(:o)}, #{leaf(:o)}].sum(&:#{pick(%w[i0 i1])})"
      else call(depth) || x
      end
    end

    def shift_count(count) = pick(["(#{count} & 7)", "(#{count} % 70 - 3)", pick(%w[0 1 2 8 30 31 32 61 62 63 64])])
    def index(value) = pick(["#{value} & 3", "#{value} & 1", "#{value} % 11 - 5", "0", "1", "-1"])
    def tame(float) = chance(0.2) ? "(#{float})" : "finite(#{float})"

    def float(depth)
      x, y = Array.new(2) { expression(:f, depth) }
      operator = pick(%w[+ - * /])
      case @random.rand(14)
      when 0..4 then "(#{x} #{operator} #{y})"
      when 5 then "(#{x} #{operator} #{expression(:i, depth)})"
      when 6 then "(#{expression(:i, depth)} #{operator} #{x})"
      when 7 then "(#{x}).#{pick(%w[-@ abs to_f])}"
      when 8 then "(#{expression(:i, depth)}).to_f"
      when 9 then pick(["Math.sqrt((#{x}).abs)", "Math.sin(#{x})", "Math.cos(#{leaf(:i)})", "Math.exp(#{x})"])
      when 10 then "(#{condition(depth)} ? #{x} : #{y})"
      when 11 then "(#{variable(:f)} = #{capped(x)})"
      when 12 then "REALS[#{leaf(:i)} & 3]"
      else "#{expression(:o, depth)}.f0"
      end
    end

    def array(depth)
      case @random.rand(8)
      when 0, 1 then "[#{Array.new(pick([0, 1, 2, 3, 4, 12])) { storable(expression(:i, depth)) }.join(", ")}]"
      when 2 then "#{variable(:a)}.#{pick(["map { _1 ^ #{leaf(:i)} }", "select { _1 > #{leaf(:i)} }", "map(&:abs)"])}"
      when 3, 4 then either(:a, "size")
      else leaf(:a)
      end
    end

    # Squares of squares would soon take all the time.
    def storable(integer) = integer.include?(" * ") ? "fit(#{integer})" : integer
    # Late in a run, what should be a Float may be an Integer.
    def capped(value) = value.include?(" * ") ? "capped(#{value})" : value

    def object
      return either(:o, "i1") if chance(0.2)

      chance(0.8) ? leaf(:o) : "#{pick(%w[Plain Plain Swapped Child])}.new(#{leaf(:i)}, #{leaf(:f)})"
    end

    # A merge of two values that have each been checked, and may turn out to be one.
    def either(kind, use)
      "(#{condition(0)} ? #{Array.new(2) { variable(kind).then { |name| "(#{name}.#{use}; #{name})" } }.join(" : ")})"
    end

    def anything(depth)
      case @random.rand(7)
      when 0 then condition(depth)
      when 1 then "(#{expression(:v, depth)} #{pick(%w[&& ||])} #{expression(:v, depth)})"
      when 2 then "#{expression(:a, depth)}[#{index(expression(:i, depth))}]"
      when 3 then "#{variable(:v)}&.#{pick(%w[class to_s nil? frozen?])}"
      else expression(pick(%i[i f]), depth)
      end
    end

    def condition(depth = 1)
      case @random.rand(14)
      when 0..2 then "(#{expression(:i, depth)} #{pick(COMPARISONS)} #{expression(:i, depth)})"
      when 3, 4 then "(#{Array.new(2) { expression(pick(%i[f f i]), depth) }.join(" #{pick(COMPARISONS)} ")})"
      when 5 then "(#{expression(:v, depth)} #{pick(%w[== != ===])} #{leaf(:v)})"
      when 6 then "(#{expression(:i, depth)}).#{pick(%w[odd? even? zero?])}"
      when 7 then pick(["(!#{leaf(:v)})", "#{leaf(:v)}.nil?", variable(:v), "#{leaf(:a)}.empty?"])
      when 8 then pick(["#{leaf(:v)}.is_a?(#{pick(%w[Integer Float Numeric Comparable])})", "(Plain === #{leaf(:o)})"])
      when 9 then "(#{leaf(:o)} #{pick(%w[== !=])} #{leaf(:o)})"
      when 10 then "($round #{pick(%w[> ==])} #{@random.rand(ROUNDS)})"
      when 11 then pick(["((#{leaf(:i)} #{pick(%w[.. ...])} #{leaf(:i)}) === #{leaf(:v)})", "#{variable(:f)}.nan?"])
      else "(#{condition(depth - 1)} #{pick(%w[&& ||])} #{condition(depth - 1)})"
      end
    end
  end
end
