# frozen_string_literal: true

module JitCases
  # Random statements. Each is a line, or lines with a body indented between them, which is all that shrinking knows.
  # Every loop counts its own turns where it tests them, so that no shrunken program runs for ever.
  module Statements
    ITERATORS = ["3.times do |%s|", "1.upto(3) do |%s|", "(0...3).each do |%s|", "2.downto(0) do |%s|",
                 "0.step(5, 2) do |%s|", "twice(7) do |%s|", "guarded(3) do |%s|", "passing(2) do |%s|",
                 "called(2) do |%s|", "Array.new(3) do |%s|", "for %s in 1..3 do", "[4, 5].each_with_index do |%s, _|",
                 "[[1, 2], [3], 4].each do |%s, _|", "PAIRS.each do |%s, _|", "Steps.new.find do |%s|",
                 "[4, 5].each.with_index do |%s, _|", "GUARDED.call(3) do |%s|",
                 "1.step(3).each_slice(2) do |%s, _|"].freeze
    CHANGES = ["Plain.define_method(:mix) { |x| x - $round }", "def SHARED.mix(x) = x + 9", "extend(Extra)",
               "Child.prepend(Extra)", "change_constant(:LIMIT, $round)", "change_constant(:SCALE, 3)",
               "PAIRS.delete(3)", "WORD.prepend('é')",
               "@late = 1", "instance_variable_set(:@v1, 2.5)", "GC.start(full_mark: false)",
               "Work.define_method(:add) { |x, y| x - y }", "Array.define_method(:last) { 5 }",
               "Float.define_method(:/) { |_| 2.5 }", "Integer.define_method(:^) { |other| self - other }"].freeze

    private

    def statements(depth, count = @random.rand(1..4)) = count.times { statement(depth) }

    def statement(depth)
      return simple_statement if depth.zero? || chance(0.55)

      return send(pick(%i[branch while_loop while_loop iteration]), depth - 1) if @is_kernel

      send(pick(%i[branch branch selection while_loop while_loop iteration iteration handler closure]), depth - 1)
    end

    def simple_statement
      case @random.rand(@is_kernel ? 15 : 24)
      when 0..9 then assignment
      when 10 then swap
      when 11, 12 then store_variable
      when 13, 14 then store_item
      when 15..17 then line("$log << #{expression(:v)}")
      when 18, 19 then line("#{pick(@jumps)} if #{condition}".sub("VALUE") { expression(:i, 1) })
      when 20 then line("#{pick(CHANGES)} if $round == #{@random.rand(ROUNDS)}")
      when 21 then line("#{rarity} if #{condition} && $round > #{@random.rand(ROUNDS)}")
      else line("#{variable(:i)} = fit(#{call(1) || leaf(:i)})")
      end
    end

    def rarity
      pick(["raise Oops", "Fiber.yield if $in_fiber", "$log << binding.local_variable_get(:#{variable(pick(%i[i f]))})",
            "binding.local_variable_set(:#{variable(:i)}, 3)", "$log << (TEXT =~ /b/ && $~[0])", "$log << $~&.to_a",
            "#{variable(:i)} = #{leaf(:v)}", "#{variable(:f)} = #{leaf(:i)}", "$log << __method__", "throw :out, 1"])
    end

    # Numbers that grew without a limit would soon take all the time.
    def bounded(kind)
      return expression(kind) if %i[a o].include?(kind)
      return capped(expression(kind)) unless kind == :i

      pick(["fit(%s)", "fit(%s)", "%s & 0xffff", "%s %% 1000003"]) % expression(:i, @random.rand(1..3))
    end

    def assignment
      kind = pick(%i[i i i i f f f v a o])
      value = chance(0.15) ? variable(kind) : bounded(kind)
      return line("#{variable(kind)} #{pick(%w[+= -=])} #{pick(Expressions::SMALL)}") if kind == :i && chance(0.2)
      return line("#{variable(kind)} = #{value}") if chance(0.8)

      line("#{declare(kind)} = #{value}")
    end

    def swap
      names = @variables[pick(%i[i f])].sample(@random.rand(2..12), random: @random)
      return line("#{variable(:i)}, #{variable(:v)} = #{expression(:a)}") if chance(0.1)

      line("#{names.join(", ")} = #{names.rotate.join(", ")}")
    end

    def store_variable
      name = pick(%w[@i0 @i1 @i2 @f0 @v0 @v1 $i0 $f0 $v0 .i0 .i1 .i2 .f0])
      line("#{leaf(:o) if name.start_with?(".")}#{name} = #{bounded(name[1].to_sym)}")
    end

    def store_item
      array = leaf(:a)
      line(pick(["#{array}[#{pick(["#{leaf(:i)} & 1", "0", "-1"])}] = #{bounded(:i)} if #{array}.size > 0",
                 "#{array} << (#{bounded(:i)}) if #{array}.length < 20", "#{array}.push(1) if #{array}.size < 20",
                 "#{array}.#{pick(%w[pop shift])} if #{array}.size > 2", "REALS[#{leaf(:i)} & 3] = #{bounded(:f)}"]))
    end

    def branch(depth)
      nested("#{pick(%w[if if unless])} #{condition(2)}") { statements(depth) }
      nested("else") { statements(depth) } if chance(0.5)
      line("end")
    end

    def selection(depth)
      line("case #{pick(["#{expression(:i, 1)} & 7", leaf(:v)])}")
      keys = (%w[0 1 2 3 4 5 -1 nil true :a :b] + (chance(0.2) ? %w[Float 2..6 1.0] : [])).shuffle(random: @random)
      @random.rand(1..5).times { nested("when #{keys.pop(pick([1, 2])).join(", ")}") { statements(depth, 1) } }
      nested("else") { statements(depth, 1) } if chance(0.5)
      line("end")
    end

    def while_loop(depth)
      turns = pick([2, 3, 5, 5, @repeats == 1 ? 40 : 2])
      limit = pick([turns, turns, "($round < 40 ? #{turns} : $round % 3)", "(#{variable(:i)} & 3)"])
      counter = fresh("n")
      line("#{counter} = 0")
      test = pick(["while (#{counter} += 1) <= #{limit}", "until (#{counter} += 1) > #{limit}"])
      is_tested_last = chance(0.15)
      nested(is_tested_last ? "begin" : test, turns, ["break", "next", "(#{counter} += 1) < 3 and redo"]) do
        line("#{variable(:i)} = #{counter}") if chance(0.4)
        statements(depth)
      end
      line(is_tested_last ? "end #{test}" : "end")
    end

    def iteration(depth)
      item = fresh("i")
      nested(format(pick(ITERATORS), item), 3, %w[break next]) { block_body(depth, item) }
      line("end")
    end

    def block_body(depth, parameter)
      @variables[:i] << parameter
      statements(depth)
      line(expression(:i, 1))
    end

    def handler(depth)
      counter = fresh("n")
      line("#{counter} = 0")
      nested("begin", 2, ["raise Oops"]) { statements(depth) }
      is_rescued = chance(0.7)
      if is_rescued
        nested("rescue StandardError") do
          line("$log << $!.class")
          statements(depth, 1)
          line("retry if (#{counter} += 1) < 2") if chance(0.3)
        end
      end
      nested("ensure") { statements(depth, 1) } if !is_rescued || chance(0.3)
      line("end")
    end

    def closure(depth)
      name, parameter = %w[p i].map { |prefix| fresh(prefix) }
      nested("#{name} = #{pick(%w[lambda proc])} do |#{parameter}|", 2, ["next VALUE"], ["return VALUE"]) do
        block_body(depth, parameter)
      end
      line("end")
      2.times { line("$log << #{pick(["#{name}.call(#{leaf(:i)})", "#{name}[#{leaf(:i)}]", "twice(1, &#{name})"])}") }
    end
  end
end
