# frozen_string_literal: true

require_relative "log"

module RutileReport
  Place = Data.define(:file, :line) do
    def self.of(event) = new(String(event.fetch("file")), Event.integer(event, "line"))

    def core? = file.start_with?("<internal:")
  end

  # Reading an event's fields, and saying it in words.
  module Event
    SENTENCES = {
      "inlined.method" => "inlined {callee} for {class}",
      "inlined.block" => "inlined {callee}",
      "inlined.accessor" => "inlined the accessor {callee}",
      "inlined.primitive" => "inlined the primitive {callee}",
      "inlined.new" => "inlined new for {class}",
      "refused.native" => "calls {callee}, which is written in C",
      "refused.few_sends" => "did not inline {callee}: too few sends, {sends} of {total}",
      "refused.size" => "did not inline {callee}: too large, {size} > {limit}",
      "refused.budget" => "did not inline {callee}: over budget, {used} + {size} > {limit}",
      "refused.complex" => "did not inline {callee}: {what}",
      "refused.megamorphic" => "did not inline {callee} for other {what}: megamorphic, more than {limit}",
      "refused.block" => "did not inline the block: {reason}",
      "variable.slow" => "{variable} takes the slow path: {reason}",
      "allocation.removed" => "removed the allocation of {what}",
      "environment.kept" => "keeps its locals in the heap: {reason}",
      "not_compiled" => "not compiled: {reason}",
      "dropped" => "dropped after {exits} exits, to be compiled again",
      "invalidated" => "invalidated: {cause}",
      "unloaded" => "unloaded: it was cold, and the code cache was full"
    }.freeze

    EXIT_REASONS = {
      "exit.never_ran" => "this code had never run",
      "exit.type" => "a value is of a new type",
      "exit.class" => "an object is of a new class",
      "exit.shape" => "an object has a new shape",
      "exit.frozen" => "an object is frozen or shared",
      "exit.range" => "an index or operand is out of range",
      "exit.overflow" => "an integer overflowed",
      "exit.value" => "a value is not the usual one",
      "exit.hoisted" => "a guess made before this loop failed",
      "exit.jump" => "a jump has to run an ensure clause",
      "exit.handler" => "this handler had never run",
      "exit.poll" => "a signal, another thread or a full stack",
      "exit.outer_loop" => "the outer loop is to be entered instead",
      "exit.unwinds" => "a jump leads to or from another unit"
    }.freeze

    def self.sentence(event)
      SENTENCES.fetch(event["event"]).gsub(/\{(\w+)\}/) do
        value = event[Regexp.last_match(1)]
        value.is_a?(Integer) ? RutileReport.number(value) : value.to_s
      end
    end

    def self.integer(event, key) = event[key].is_a?(Integer) ? event[key] : raise(Log::Malformed)
    def self.time(event, key = "time") = (event[key] in -1e12..1e12) ? event[key] : raise(Log::Malformed)
  end

  # `children` are those made inside the method or block that this one inlined.
  Decision = Struct.new(:event, :place, :children) do
    def kind = event["event"]
    def [](field) = event[field]
  end

  # One compilation, and what became of it. `exits` has the count for each [place, kind]; `fate` is an event.
  Unit = Struct.new(:name, :place, :event, :process, :decisions, :exits, :fate) do
    def compiled? = event["event"].start_with?("compiled.")

    # With each, the line of the program that it belongs to: the core library's are its caller's.
    def each_decision(list = decisions, home = place, &)
      list.each do |decision|
        own = decision.place.core? ? home : decision.place
        yield decision, own
        each_decision(decision.children, own, &)
      end
    end
  end

  # The units of some logs, each with its decisions as a tree.
  class Units
    include Enumerable

    def initialize
      @all = []
      @latest = {}
      begin_process(nil)
    end

    def each(&) = @all.each(&)

    # The last version of each, which is what the program settled on.
    def latest = @latest.values

    # Units are numbered afresh.
    def begin_process(process)
      @process = process
      @numbered = {}
      @open = []
    end

    def add(event)
      case event["event"]
      when "compiled.entry", "compiled.loop" then add_compiled(event)
      when "not_compiled", "dropped", "invalidated", "unloaded" then add_fate(event)
      when Event::EXIT_REASONS.method(:key?) then add_exit(event)
      when Event::SENTENCES.method(:key?) then add_decision(event)
      end
    end

    private

    # One that was never installed, or that a parent process compiled, is first heard of by what befalls it.
    def unit_of(event)
      @numbered[event["unit"]] ||= begin
        Event.time(event)
        Unit.new(String(event.fetch("name")), Place.of(event), event, @process, [], Hash.new(0)).tap { @all << it }
      end
    end

    def add_compiled(event)
      %w[bytes microseconds].each { Event.integer(event, it) }
      @numbered.delete(event["unit"])
      unit = unit_of(event)
      @latest[[unit.name, unit.place, event["loop_line"]]] = unit
      @open = [unit.decisions]
    end

    def add_fate(event)
      Event.time(event)
      Place.of(event)
      unit_of(event).fate ||= event
    end

    # The log counts a site's exits so far, and two sites may share a line.
    def add_exit(event)
      exits = unit_of(event).exits
      key = [Place.of(event), event["event"]]
      times = Event.integer(event, "times")
      exits[key] += times <= 8 ? 1 : times / 2
    end

    def add_decision(event)
      return if @open.empty?

      depth = Event.integer(event, "depth").clamp(0, @open.size - 1)
      decision = Decision.new(event, Place.of(event), [])
      @open[depth] << decision
      @open[(depth + 1)..] = [decision.children] if %w[inlined.method inlined.block].include?(decision.kind)
    end
  end
end
