# frozen_string_literal: true

require_relative "program"

module JitCases
  # Programs for raw slots and write barriers. Old and new objects (h) have variables that hold Floats until, at some
  # round, one is given something else; and they are given young objects on both sides of a collection.
  class Slots < Program
    HOLDERS = ["Holder.new(REAL)", "Wide.new(REAL)", "Spilling.new(REAL)", "Cargo.new(REAL, REAL, REAL)",
               "Listing.new(REAL)", "OLD[0]", "OLD[0]", "OLD[i0 & 1]", "OLD[$round % OLD.size]"].freeze
    YOUNG = ["[i0]", '"s#{$round}"', "Holder.new(REAL)", "(2**70 + $round)", "REAL * 1e300", "i0", "nil"].freeze # rubocop:disable Lint/InterpolationCheck

    def stresses_collector? = true

    private

    def definition_count = @random.rand(3..6)

    def body
      @variables[:h] = []
      @random.rand(1..3).times { line("#{declare(:h)} = #{holder}") }
      statements(pick([1, 2, 3]), @random.rand(2..7))
      line("$log << show(#{[*@variables[:h], *@variables[:v], *@variables[:f]].join(", ")}, $kept)")
      line("0")
    end

    def fill(template) = template.gsub("REAL") { real }
    def holder = fill(pick(HOLDERS))
    def slot = "#{variable(:h)}.#{pick(%w[x x y z])}"
    def real = pick([variable(:f), "(#{variable(:f)} * 0.5)", pick(FLOATS)])
    def young = fill(pick(YOUNG))

    def simple_statement
      case @random.rand(20)
      when 0..2 then line("#{slot} = #{real}")
      when 3, 4 then line("#{slot} = $round #{pick(%w[== >])} #{@random.rand(15...ROUNDS)} ? #{young} : #{real}")
      when 5, 6 then line("#{variable(:f)} = real(#{slot}) + real(#{slot})")
      when 7 then line("#{slot}, #{slot} = #{slot}, #{slot}")
      when 8..10 then line("#{variable(:h)}.#{pick(%w[kept also])} = #{young}")
      when 11 then line("#{variable(:h)}.#{pick(["shift(#{real})", "refill(#{young})", "grow(#{real})"])}")
      when 12 then line("#{variable(:h)} = #{pick([holder, variable(:h), "#{variable(:h)}.dup"])}")
      when 13 then line("#{pick(%w[v0 $kept SHELF[i0&1] SHELF[-1]])} = #{pick([young, variable(:h)])}")
      when 14, 15 then line(pick(["GC.start(full_mark: false) if $round % 7 == 0", "Fiber.yield if $in_fiber"]))
      when 16 then line("MEDDLER.call(#{@random.rand(ROUNDS)})")
      when 17 then line("#{variable(:h)}.#{rarity} if $round == #{@random.rand(ROUNDS)}")
      else line("#{variable(:i)} = fit(#{call(1) || leaf(:i)})")
      end
    end

    def rarity
      pick(["instance_variable_set(:@x, 1)", "instance_variable_set(:@late, 0.5)", "singleton_class",
            "then { _1.remove_instance_variable(:@y) }", "send(:initialize, 2)"])
    end
  end
end
