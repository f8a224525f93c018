# frozen_string_literal: true

require_relative "evidence"

module RutileReport
  # Time that has one cause. `subject` is what the cause is about: a Decision, an Exits, a name and so on.
  # `spots` has the microseconds for each frame of the program's; `parts`, for each way in which they were spent.
  class Finding
    attr_reader :cause, :subject, :parts, :spots

    def initialize(cause, place, subject)
      @cause, @place, @subject = cause, place, subject
      @parts, @spots = Hash.new(0), Hash.new(0).compare_by_identity
    end

    def add(part, frame, microseconds)
      parts[part] += microseconds
      spots[frame] += microseconds if frame
    end

    def microseconds = parts.values.sum
    def place = @place || heaviest(&:place)
    def function = heaviest { it.function if it.place == place }
    def microseconds_at(place) = spots.sum { |frame, time| frame.place == place ? time : 0 }
    def function_count = spots.keys.map(&:function).uniq.size

    # What the block says of those frames that took the most time.
    def heaviest
      totals = Hash.new(0)
      spots.each { |frame, microseconds| totals[yield(frame)] += microseconds }
      totals.except(nil).max_by(&:last)&.first
    end
  end

  # Shares out a run's time among causes. Each sample goes to exactly one, so no time is counted twice.
  #
  # A sample belongs to the innermost line of the program's own, and the collector's time to the lines that allocate.
  # Each line then gets the one cause that best explains it. Plain code goes to the call that was not inlined, if there
  # is one and the code is not in a loop, where the call's cost would be lost.
  class Findings
    include Enumerable

    LOADERS = /\A(?:Kernel[#.](?:require|require_relative|load|eval)|\w+#(?:instance|class|module)_eval)\z/
    COLLECTING = /\A(?:GC\.|GC#|ObjectSpace\.)/
    NAMED_METHOD = /[[:alpha:]][?!=]?\z/ # Time in an operator's C code is more often a symptom than a cause.
    GENERAL_PATH = 0.3 # Of a line's time, in the C code that stands in for compiled code.
    MEMORY_BOUND = 0.2     # Of a line's time, in the allocator and the collector.
    FAST_ALLOCATION = 2000 # Bytes a microsecond, at which a line can be doing little else.
    LARGE_SHARE = 0.05     # Of the run, for one interpreted method to be named.

    # `memory` has the allocator's and the collector's microseconds, for each frame.
    Line = Struct.new(:samples, :memory, :allocations) do
      def own = samples.sum(&:microseconds)
      def total = own + memory.values.sum
      def bytes = allocations.sum(&:bytes)
    end

    attr_reader :evidence

    def initialize(recording)
      @recording = recording
      @evidence = Evidence.new(recording.units)
      @all, @troubles, @interpreted, @plain = {}, {}.compare_by_identity, [], []
      @lines = Hash.new { |lines, place| lines[place] = Line.new([], Hash.new(0).compare_by_identity, []) }
      sort_samples
      @lines.each { |place, line| explain(place, line) }
      explain_plain
      explain_interpreted
    end

    def each(&) = @all.values.select(&:place).sort_by { -it.microseconds }.each(&)

    def allocations_at(place) = @lines.fetch(place, nil)&.allocations || []

    private

    def finding(cause, key, place: nil, subject: nil) = @all[[cause, key]] ||= Finding.new(cause, place, subject)

    def sort_samples
      collector, others = @recording.samples.partition { it.tier == :collector && !c_method(it)&.match?(COLLECTING) }
      others.each { sort(it) }
      share_out(collector.sum(&:microseconds))
    end

    def c_method(sample) = (sample.stack.method_frame.function.name.sub(/\Ablock.* in /, "") if sample.stack.c?)

    def sort(sample)
      frame = sample.stack.program
      return if !frame || sample.activity == "sampler"

      if sample.activity == "compiler" then add(trouble_of(frame.function) || finding(:compiling, nil), :jit, sample)
      elsif c_method(sample)&.match?(LOADERS) then add(finding(:loading, nil), :c, sample)
      elsif sample.tier == :interpreted then @interpreted << sample
      else @lines[frame.place].samples << sample
      end
    end

    def add(finding, part, sample) = finding.add(part, sample.stack.program, sample.microseconds)

    def share_out(microseconds)
      total = @recording.allocations.sum(&:bytes)
      @recording.allocations.each do |allocation|
        frame = allocation.stack.program or next
        @lines[frame.place].allocations << allocation
        @lines[frame.place].memory[frame] += microseconds.fdiv(total) * allocation.bytes
      end
    end

    def explain(place, line)
      cause, subject = cause_of(place, line)
      owner = cause && finding(cause, place, place:, subject:)
      line.samples.each { |sample| owner ? add(owner, sample.tier, sample) : @plain << sample }
      line.memory.each { |frame, time| (owner || plain(frame)).add(:collector, frame, time) }
    end

    def cause_of(place, line)
      methods = times_by(line.samples) { c_method(it) }
      mostly_own = methods.sum { |name, time| name.match?(NAMED_METHOD) ? time : 0 } <= line.total / 2.0
      obstacle = megamorphic_at(place) || guard_at(place, line) if mostly_own
      return obstacle if obstacle
      return [:allocation] if allocation_bound?(line, mostly_own ? MEMORY_BOUND : 2 * MEMORY_BOUND)

      evidence.obstacle(place, "variable.slow")&.then { [:variable, it] if mostly_own } ||
        c_code_of(line, methods)
    end

    # C methods, or else the functions that compiled code calls for the language's own operations.
    def c_code_of(line, methods)
      functions = times_by(line.samples) { it.symbol if it.tier == :c && !it.stack.c? }
      in_methods, in_functions = methods.sum(&:last), functions.sum(&:last)
      return if in_methods + in_functions <= line.own / 2.0

      in_methods >= in_functions ? [:c_method, methods] : [:runtime, functions]
    end

    def megamorphic_at(place) = evidence.obstacle(place, "refused.megamorphic")&.then { [:megamorphic, it] }

    # Most guesses that fail are replaced by better ones, and cost nothing afterwards.
    def guard_at(place, line)
      general = line.samples.select { it.tier == :c && !c_method(it)&.match?(NAMED_METHOD) }.sum(&:microseconds)
      exits = general > line.total * GENERAL_PATH ? evidence.abandoned_guess(place) : evidence.endless_exits(place)
      [:guard, exits] if exits
    end

    def allocation_bound?(line, share)
      line.bytes > 0 && (line.own < line.total * (1 - share) || line.bytes > line.total * FAST_ALLOCATION)
    end

    # [name, microseconds], from the busiest.
    def times_by(samples, &)
      samples.group_by(&).except(nil).transform_values { it.sum(&:microseconds) }.sort_by { -it.last }
    end

    def plain(frame) = finding(:plain, frame.function)

    # A line's own time is mostly that of its call, if that is not inlined and does little.
    def explain_plain
      @plain.reject { blame_call(it) }.each do |sample|
        frame = sample.stack.program
        add(@all[[:refusal, frame.place]] || plain(frame), sample.tier, sample)
      end
    end

    # False unless the sample's unit was entered by a call that the JIT refused to inline.
    def blame_call(sample)
      unit = sample.stack.find { it.tier == "compiled" } unless sample.in_loop || sample.stack.c?
      call = unit&.parent&.program
      refusal = call && evidence.refusal_of(unit.function, call.place) or return false

      cause = refusal.kind == "refused.megamorphic" ? :megamorphic : :refusal
      finding(cause, call.place, place: call.place, subject: refusal).add(:callee, call, sample.microseconds)
      true
    end

    def explain_interpreted
      @interpreted.group_by { it.stack.program.function }.each do |function, samples|
        large = samples.sum(&:microseconds) > @recording.microseconds * LARGE_SHARE
        owner = trouble_of(function) || (large ? finding(:interpreted, function) : finding(:cold, nil))
        samples.each { add(owner, :interpreted, it) }
      end
    end

    # The finding for whatever keeps `function` from staying compiled, or nil.
    def trouble_of(function)
      @troubles.fetch(function) { @troubles[function] = find_trouble(function) }
    end

    def find_trouble(function)
      if (event = evidence.refusal_to_compile(function)) then finding(:not_compiled, function, subject: event)
      elsif (events = evidence.invalidations(function))
        place = events.map { Place.of(it) }.tally.max_by(&:last).first
        finding(:invalidation, place, place:, subject: [function, events])
      elsif (place = evidence.failing_guard_in(function)) && !place.core?
        cause, subject = megamorphic_at(place) || [:guard, evidence.failing_guard(place)]
        finding(cause, place, place:, subject:)
      end
    end
  end
end
