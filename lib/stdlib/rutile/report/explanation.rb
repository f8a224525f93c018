# frozen_string_literal: true

require_relative "findings"

module RutileReport
  # A finding in plain words. Each text is a list of pieces, in which an Array of one is the program's own text.
  class Explanation
    CONTENTS = {
      "(bytes)" => "the text of long Strings", "(elements)" => "the contents of Arrays and Hashes",
      "(environment)" => "locals that a block keeps alive", "(internal)" => "the engine's own records",
      "(anonymous)" => "objects of an anonymous class"
    }.freeze

    def self.size(bytes)
      unit = %w[bytes kB MB GB TB].each_with_index.find { |_, power| bytes < 1000**(power + 1) } || ["TB", 4]
      format("%.3g %s", [bytes.fdiv(1000**unit.last), 999].min, unit.first)
    end

    def initialize(finding, findings)
      @finding, @findings = finding, findings
    end

    def to_h
      label, title, why, advice = send(@finding.cause)
      { cause: @finding.cause, label:, title:, why:, advice: }
    end

    private

    def subject = @finding.subject
    def number(value) = value.is_a?(Numeric) ? RutileReport.number(value) : "?"
    def code(text) = [text.to_s]
    def method_name = code(@finding.function&.name)

    # The C methods after the busiest that take a fair part of the line's time.
    def others = subject.drop(1).first(3).select { |_, time| time >= @finding.microseconds / 8 }
    def listed(lead, times) = [lead, *times.flat_map { |name, _| [", ", code(name)] }.drop(1), "."]

    def garbage
      return if @finding.parts[:collector] < @finding.microseconds / 10

      " The line allocates about #{Explanation.size(@findings.allocations_at(@finding.place).sum(&:bytes))} too."
    end

    def megamorphic
      what = subject["what"] == "names" ? "method names" : "classes"
      ["Megamorphic call", ["The call of ", code(subject["callee"]), " meets too many #{what}"],
       ["The JIT inlines a call for at most #{number(subject["limit"])} #{what}. For the rest it looks the method up " \
        "each time, and cannot optimise it together with its caller."],
       ["Give the busiest #{what} a call of their own, or handle like with like in separate loops."]]
    end

    def guard
      dropped = subject.units.size
      outcome = ", and was thrown away #{RutileReport.counted(dropped, "time")}" if dropped > 0
      if @finding.parts[:c] > 0 && dropped > 0
        general = " So the JIT stopped guessing, and the line now takes a general path in C."
      end
      ["Failing guard", ["A guess keeps failing: #{Event::EXIT_REASONS.fetch(subject.kind)}"],
       ["Compiled code handles only what it has seen. Here it fell back to the interpreter #{number(subject.total)} " \
        "times#{outcome}.#{general}"], [guard_advice]]
    end

    def guard_advice
      case subject.kind
      when "exit.overflow" then "Keep the result within 62 bits, by masking or reducing before it grows."
      when "exit.shape" then "Assign every instance variable in initialize, always in the same order."
      when "exit.range" then "Test for the unusual index or operand yourself, before this line."
      when "exit.poll" then "Fewer threads that compute at once, or fewer signals, would interrupt it less."
      when "exit.unwinds", "exit.jump" then "Return a value in place of a jump out of the block."
      else "Give this line one kind of value, and deal with the odd ones before it."
      end
    end

    def refusal
      size, limit = number(subject["size"]), number(subject["limit"])
      if subject.kind == "refused.size"
        why = "It has #{size} instructions, and the inlining budget for one method is #{limit}."
        advice = "Move its rare cases into a method of their own."
      else
        why = "Its caller had used #{number(subject["used"])} of an inlining budget of #{limit}, and it needs #{size}."
        advice = "Split the caller, so that its busiest loop is a method of its own."
      end
      ["Not inlined", [code(subject["callee"]), " is hot, but over the inlining budget"],
       ["#{why} So it is called each time, and what the caller knows of its arguments goes unused. Inlining would " \
        "save some of this time, not all."], [advice]]
    end

    def allocation
      allocations = @findings.allocations_at(@finding.place)
      kinds = allocations.group_by(&:class_name).transform_values { it.sum(&:bytes) }
      name, = kinds.max_by(&:last)
      what = CONTENTS.key?(name) ? [CONTENTS[name]] : ["objects of class ", code(name)]
      ["Allocation", ["This line allocates about #{Explanation.size(kinds.values.sum)}"],
       ["The largest part is ", *what, ". Each has to be made, filled in and later collected."],
       ["Make it once outside the loop, or change an object in place rather than making a new one."]]
    end

    def c_method
      ["C method", ["This line spends its time in ", code(subject.first.first), *(" and others" if others.any?)],
       ["That is written in C, so the JIT cannot make it faster.", *(listed(" It also calls ", others) if others.any?),
        *garbage],
       ["Call it less often, give it less to do, or keep its result."]]
    end

    def runtime
      ["Runtime", ["This line spends its time in the engine's runtime"],
       ["Compiled code hands an operation here to C, such as a lookup or the building of a String or a Hash.",
        *listed(" In the flame graph it shows as ", [subject.first, *others]), *garbage],
       ["Do it less often, or keep its result."]]
    end

    def variable
      ["Many shapes", [code(subject["variable"]), " is used on objects of many shapes"],
       ["Its place differs from one object to the next, so it is looked up each time."],
       ["Assign every instance variable in initialize, always in the same order."]]
    end

    def plain
      ["Hot code", [method_name, " does much of the work"],
       ["The log shows nothing in the JIT's way here. The line shown is its busiest."],
       ["Look for a way to do less: a better algorithm, or fewer calls."]]
    end

    def invalidation
      function, events = subject
      cause = events.map { it["cause"] }.tally.max_by(&:last).first
      ["Invalidation", ["This line keeps undoing the compiled code of ", code(function.name)],
       ["It was thrown away #{number(events.size)} times, because #{cause}. In between it is interpreted."],
       ["Define methods, constants and classes once, before the work begins."]]
    end

    def not_compiled
      ["Not compiled", [method_name, " was not compiled"], ["The JIT gave up on it: #{subject["reason"]}."],
       ["If it is very long, split it into smaller methods."]]
    end

    def interpreted
      ["Interpreted", [method_name, " runs in the interpreter"],
       ["Code is interpreted until it has been compiled, and for good while the JIT is off, while it is traced, or " \
        "once its binding has been taken."],
       ["If the run is not a short one, look for binding, eval, TracePoint or Coverage."]]
    end

    def cold
      ["Warm-up", ["Code is interpreted before it becomes hot"],
       ["The time is spread over #{RutileReport.counted(@finding.function_count, "method")}, and the line shown has " \
        "the most. A method is compiled after 200 calls at the earliest."],
       ["This fades as a program runs on. A short one gains only by running less code."]]
    end

    def loading
      ["Loading", ["Ruby source is being found, read and parsed"],
       ["This is the time within require, load and eval themselves. The line shown has the most."],
       ["Load only what this run needs, for example with autoload."]]
    end

    def compiling
      ["Compiling", ["The program waits for the JIT"],
       ["The first step of each compilation runs on the program's own thread."], ["This fades as a program runs on."]]
    end
  end
end
