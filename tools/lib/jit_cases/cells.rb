# frozen_string_literal: true

require_relative "program"

module JitCases
  # Programs for escape analysis. Their objects seldom leave the method, but alias, refer to one another and flow
  # through merges, until an exit, a binding or a handler meets them. The kinds are p for a Pair, t for a Struct,
  # d for a Data, b for an Array of Integers, c for one of Pairs, s for a String, r for a Range, l for a lambda,
  # k for a Hash and m for what may or may not be a Pair.
  class Cells < Program
    CELLS = %i[p p p p t d b b c s r l m k k].freeze
    NEW = {
      p: ["Pair.new(INT, REAL)", "Pair.new(INT, REAL, PAIR)", "(PAIR + PAIR)", "Twin.new(INT, REAL)", "PAIR.link"],
      t: ["Row.new(INT, REAL)", "Row.new(real: REAL, count: INT)", "Row.new(INT, REAL, PAIR)"],
      d: ["Mark.new(INT, REAL)", "Mark.new(real: REAL, count: INT)", "Mark.new(1, REAL).with(count: INT)"],
      b: ["[INT, INT]", "[INT, INT]", "[INT, INT, INT]", "(INT).divmod(7)", "listed(INT, INT)"],
      c: ["[PAIR, PAIR]", "listed(PAIR, PAIR)"],
      s: ['"a"', '"ab"', '"8 bytes."', '"ninechars"', "(INT & 127).chr", "WORD[INT & 3]"],
      r: ["((INT & 3)..4)", "(1...(INT & 7))"],
      l: ["->(x) { x ^ i0 }", "->(x) { KNOWN.count += x & 3 }", "proc { |x| x & 1 }", "adder(INT)"],
      k: ["{ a: INT, b: PAIR }", "{ b: PAIR, a: INT }", "{ a: INT, b: PAIR, c: REAL }", "gathered(a: INT, b: PAIR)"],
      m: ["nil", "PAIR", "PAIR", "INT", "Pair.new(INT, REAL)"]
    }.freeze
    READS = {
      p: %w[IT.count IT.count IT.link.count IT.weight IT.send(NAMES[$round&1])],
      t: ["IT.count", "IT[:count]", "IT.to_a[0]", "((IT in { count: 0..3 }) ? 1 : 0)"],
      d: ["IT.count", "IT.deconstruct[0]", "((IT in [1, Float]) ? 1 : 0)"],
      b: %w[IT[0] IT[1] IT.last IT.first IT.size IT.max IT[-1] listed(*IT)[1] IT.min IT.sum],
      c: %w[IT[0].count IT.last.count],
      s: ["IT.size", "IT.getbyte(0)", "IT.ord", '(IT == "a" ? 1 : 0)', "IT.bytesize"],
      r: ["(IT === 2 ? 1 : 0)", "(IT.cover?(4) ? 1 : 0)"],
      l: ["IT.call(1)", "IT[2]", "twice(1, &IT)"],
      k: ["IT[:a]", "IT[:b].count", "IT.size", "(IT[:c] ? 1 : 0)", "IT.fetch(:a)", "named(**IT)", "IT.count(1)"],
      m: ["(IT ? 1 : 0)", "(Pair === IT ? IT.count : 2)", "(IT.nil? ? 3 : 4)"]
    }.freeze
    WRITES = {
      p: ["IT.count = INT", "IT.count += 1", "IT.real = REAL", "IT.link = PAIR", "IT.link.count += 2", "IT.bump(INT)",
          "IT.visit { |e| e.count += 1 }"],
      t: ["IT.count = INT", "IT.real += 0.5"],
      b: ["IT[0] = INT", "IT[1] += 1"],
      c: ["IT[1] = PAIR", "IT[0].count += 1"],
      k: ["IT[:b].count += 1", "IT[:b].real = REAL", "IT[:a] = INT"]
    }.freeze
    RARITIES = ["$log << show(ALL)", "$log << show(ALL)", "$log << show(ALL)", "return show(ALL)", "$kept = PAIR",
                "$log << show_locals(send(:binding))", "$log << show_locals(Kernel.binding)", "raise Oops",
                "PAIR.freeze", "PAIR.real = INT", "PAIR.instance_variable_set(:@late, 1)", "PAIR.extend(Extra)",
                "$log << show(proc {}.binding.receiver)"].freeze

    private

    def definition_count = @random.rand(4..8)

    def body
      @is_kernel = false
      CELLS.each { |kind| @variables[kind] ||= [] }
      [:p, *Array.new(@random.rand(1..5)) { pick(CELLS) }].each { |kind| new_variable(kind) }
      statements(pick([1, 2, 2, 3]), @random.rand(2..6))
      line("$log << show(#{cells.join(", ")}) if $round % 20 == 19 && $round > #{@random.rand(ROUNDS)}")
      cells.grep(/\Ap/).each_with_index { |name, index| line("#{name}.count += #{index + 1}") if chance(0.7) }
      line("(#{cells.each_with_index.map { |name, at| "#{read(name)} * #{at + 1}" }.join(" + ")}) & 0xffff")
    end

    def cells = @variables.values_at(*CELLS.uniq).flatten
    def read(name) = pick(READS[name[0].to_sym]).gsub("IT", name)

    def new_variable(kind)
      value = cell(kind)
      line("#{declare(kind)} = #{value}")
    end

    def cell(kind, depth = 1)
      return variable(kind) if @variables[kind].any? && chance(depth.zero? ? 0.85 : 0.3)
      return "(#{condition} ? #{cell(kind, 0)} : #{cell(kind, pick([0, 1]))})" if depth.positive? && chance(0.2)

      fill(kind == :p && @variables[:p].empty? ? NEW[:p].first : pick(NEW[kind]))
    end

    def fill(template)
      template.gsub(/INT|REAL|PAIR|KNOWN|ALL/) do |hole|
        case hole
        when "INT" then count
        when "REAL" then real
        when "PAIR" then cell(:p, 0)
        when "KNOWN" then variable(:p)
        else cells.join(", ")
        end
      end
    end

    def count = cells.any? && chance(0.4) ? "(#{read(pick(cells))} & 1023)" : pick([variable(:i), "i0", "1", "2"])

    def real
      holder = pick(cells.grep(/\A[ptd]/))
      holder && chance(0.4) ? "(#{holder}.real * 0.5)" : pick([variable(:f), "(f0 + 1.5)", "0.25", "1e300"])
    end

    def expression(kind, depth = 2) = kind == :i ? "(#{count} #{pick(%w[+ - ^])} #{count})" : super

    def condition(_depth = 1)
      pick(["(#{count}).odd?", "(#{count} > #{count})", "($round & #{pick([1, 2, 3])} == 0)", "(i0 < 4)",
            "($round > #{@random.rand(ROUNDS)})"])
    end

    def simple_statement
      name = pick(cells)
      kind = name[0].to_sym
      case @random.rand(22)
      when 0..4 then line("#{name} = #{cell(kind)}")
      when 5, 6 then new_variable(pick(CELLS))
      when 7..11 then line(fill(pick(WRITES.fetch(kind, ["IT.itself"])).gsub("IT", name)))
      when 12 then swap_cells(kind)
      when 13, 14 then line("#{variable(:i)} = #{call(1) || count}")
      when 15, 16 then line("MEDDLER.call(#{@random.rand(ROUNDS)})")
      when 17, 18 then line("#{pick(@jumps)} if #{condition}".sub("VALUE") { count })
      when 19 then line("#{variable(:i)}, #{variable(:i)} = #{cell(:b)}")
      else line("#{fill(pick(RARITIES))} if $round == #{@random.rand(20...ROUNDS)}#{" && #{condition}" if chance(0.5)}")
      end
    end

    def swap_cells(kind)
      names = @variables[kind].sample(@random.rand(2..3), random: @random)
      line("#{names.join(", ")} = #{names.rotate.join(", ")}")
    end

    def argument(kind, _depth) = kind == :i ? count : variable(kind)
  end
end
