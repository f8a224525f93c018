# frozen_string_literal: true

require_relative "recording"

module RutileReport
  # What the JIT's log holds against each line and each method, arranged for looking up.
  class Evidence
    OBSTACLES = %w[refused.megamorphic refused.size refused.budget variable.slow].freeze
    # Exits that say a guess was wrong. The others count only if they never stop.
    WRONG_GUESSES = %w[type class shape frozen range overflow value].map { "exit.#{it}" }.freeze
    ENDLESS_EXITS = 1000
    ENDLESS_INVALIDATIONS = 3

    # `units` are those that were dropped for them.
    Exits = Struct.new(:kind, :total, :units) do
      def drops = WRONG_GUESSES.include?(kind) ? units.size : 0
      def persistent? = total >= ENDLESS_EXITS || drops >= 2
    end

    def initialize(units)
      @obstacles = {}
      units.latest.each do |unit|
        unit.each_decision do |decision, place|
          (@obstacles[place] ||= []) << decision if OBSTACLES.include?(decision.kind)
        end
      end
      @exits = {}
      units.each { note_exits(it) }
      @units = units.group_by { [it.name, it.place.file] }
    end

    # Place -> kind -> Exits
    attr_reader :exits

    def obstacle(place, *kinds) = @obstacles[place]&.find { kinds.include?(it.kind) }

    def failing_guard(place) = @exits[place]&.each_value&.select(&:persistent?)&.max_by(&:total)

    def endless_exits(place) = failing_guard(place)&.then { it if it.total >= ENDLESS_EXITS }

    # One failure is enough to make the JIT give a guess up. The first is the cause: after an overflow, say, the next
    # versions fail for meeting a large Integer, and how many of those there are depends on the worker's timing.
    def abandoned_guess(place) = @exits[place]&.each_value&.find { it.drops > 0 }

    # The decision at `place` that keeps `function` from being inlined there.
    def refusal_of(function, place)
      @obstacles[place]&.find do |decision|
        next decision["callee"] == function.name unless decision.kind == "refused.megamorphic"

        decision["what"] == "names" || function.name[/[^#.]*\z/] == decision["callee"]
      end
    end

    # The line whose guard keeps sending `function` back to the interpreter.
    def failing_guard_in(function)
      units_of(function).flat_map { it.exits.keys }.map(&:first).uniq.find { failing_guard(it) }
    end

    def refusal_to_compile(function) = fates(function, "not_compiled").last
    def invalidations(function) = fates(function, "invalidated").then { it if it.size >= ENDLESS_INVALIDATIONS }

    private

    def units_of(function) = @units.fetch([function.name, function.file], [])
    def fates(function, kind) = units_of(function).filter_map(&:fate).select { it["event"] == kind }

    def note_exits(unit)
      unit.exits.each do |(place, kind), count|
        exits = (@exits[place] ||= {})[kind] ||= Exits.new(kind, 0, [])
        exits.total += count
        exits.units << unit if unit.fate&.[]("event") == "dropped" && count == unit.exits.values.max
      end
    end
  end
end
