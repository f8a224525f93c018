# frozen_string_literal: true

require_relative "units"

module RutileReport
  # The decisions that differ between two logs.
  #
  # A decision is known by the method that it is in and by what it is about, and never by a line, a folder or a count.
  # Only the last version of each unit is looked at, since how many came before depends on timing.
  class Diff
    # What each kind of decision is about, and how it came out.
    OUTCOMES = {
      "inlined.method" => %w[callee inlined], "inlined.block" => %w[callee inlined],
      "inlined.accessor" => %w[callee inlined], "inlined.primitive" => %w[callee inlined],
      "refused.native" => ["callee", "called in C"], "refused.few_sends" => ["callee", "refused (too few sends)"],
      "refused.size" => ["callee", "refused (too large)"], "refused.budget" => ["callee", "refused (over budget)"],
      "refused.complex" => ["callee", "refused (%<what>s)"], "refused.megamorphic" => %w[callee megamorphic],
      "refused.block" => ["the block", "refused (%<reason>s)"], "inlined.new" => ["%<class>s.new", "inlined"],
      "variable.slow" => ["%<variable>s", "takes the slow path"],
      "allocation.removed" => ["%<what>s", "not allocated"],
      "environment.kept" => ["its locals", "kept in the heap"]
    }.freeze
    PRIMITIVES = %w[inlined.primitive refused.native].freeze # The core library's own are of no interest.
    ROUTINE_EXITS = %w[exit.never_ran exit.poll exit.outer_loop exit.handler].freeze

    # `outcomes` has a Set for each subject.
    Home = Struct.new(:line, :outcomes)

    def initialize(old_log, new_log)
      @old, @new = [old_log, new_log].map { homes_in(it) }
      @sections = (@old.keys | @new.keys).sort.filter_map { section_for(it) }
    end

    def empty? = @sections.empty?

    def to_s
      return "No decision changed." if empty?

      count = @sections.sum { it.size - 1 }
      lines = [*@sections.flat_map { [*it, ""] }, "#{RutileReport.counted(count, "decision")} changed."]
      lines.map { RutileReport.one_line(it) }.join("\n")
    end

    private

    def homes_in(log)
      units = Units.new
      log.each_event { units.add(it) }
      @homes = {}
      units.latest.each { note_decisions(it.decisions, home_of(it.name, it.place)) }
      units.each { note_fate(it) }
      @homes
    end

    # An eval's name has the line of its caller in it.
    def home_of(name, place)
      file = place.file.start_with?("(eval at ") ? "(eval)" : File.basename(place.file.delete("\0"))
      @homes[[file, name]] ||= Home.new(place.line, {})
    end

    def note(home, subject, outcome) = (home.outcomes[subject] ||= Set.new) << outcome

    # What is decided within the core library belongs to the method that called it.
    def note_decisions(decisions, outer)
      decisions.reject { it.place.core? && PRIMITIVES.include?(it.kind) }.each do |decision|
        home = decision.place.core? || !decision["in"] ? outer : home_of(decision["in"].to_s, decision.place)
        fields = Hash.new { |_, key| decision[key.name].to_s }
        subject, outcome = OUTCOMES.fetch(decision.kind).map { format(it == "callee" ? "%<callee>s" : it, fields) }
        note(home, subject, outcome)
        note_decisions(decision.children, home)
      end
    end

    def note_fate(unit)
      home = home_of(unit.name, unit.place)
      case unit.fate&.[]("event")
      when "not_compiled", "invalidated" then note(home, "its code", Event.sentence(unit.fate))
      when "dropped"
        (unit.exits.keys.map(&:last) - ROUTINE_EXITS).each { note(home, "a guard", "failed (#{Event::EXIT_REASONS[it]})") }
      end
    end

    def section_for(key)
      old, new = [@old, @new].map { it[key]&.outcomes || {} }
      changes = (old.keys | new.keys).sort.reject { old[it] == new[it] }.map { change(it, old[it], new[it]) }
      return if changes.empty?

      note = " is no longer compiled" unless @new.key?(key)
      note = " is newly compiled" unless @old.key?(key)
      ["#{key.last} (#{key.first}:#{(@new[key] || @old[key]).line})#{note}", *changes]
    end

    def change(subject, old, new)
      old, new = [old, new].map { it&.sort&.join(", ") }
      return "  ~ #{subject}: #{old} -> #{new}" if old && new

      "  #{old ? "-" : "+"} #{subject}: #{old || new}"
    end
  end
end
