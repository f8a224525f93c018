# frozen_string_literal: true

require_relative "symbols"
require_relative "units"

module RutileReport
  # A method, a block or a file's top level. One that is written in C has no file.
  Function = Struct.new(:name, :file, :line) do
    def place = Place.new(file, line)
  end

  # A stack is its innermost frame. Equal stacks are one object, and so are equal functions.
  class Frame
    attr_reader :parent, :function, :place, :tier

    def initialize(parent = nil, function = nil, place = nil, tier = nil)
      @parent, @function, @place, @tier = parent, function, place, tier
      @program = program? ? self : parent&.program
    end

    # The innermost that is neither C nor the core library's, or nil.
    attr_reader :program

    def program? = place && !place.core?
    def c? = tier == "c"
    def root? = parent.nil?

    # The core library's primitives have no class, and go by the method that calls them.
    def method_frame = c? && parent.place&.core? && !function.name.match?(/[#.]/) ? parent : self

    def child(description) = (@children ||= {}.compare_by_identity)[description] ||= Frame.new(self, *description)

    # From this one outward.
    def find
      frame = self
      frame = frame.parent until frame.root? || yield(frame)
      frame unless frame.root?
    end
  end

  # `symbol` names the C function that was running, and is nil in compiled code.
  Sample = Struct.new(:stack, :microseconds, :process, :time, :activity, :symbol, :kinds, :in_loop) do
    def tier
      case activity
      when "collector", "allocator" then :collector
      when "compiler", "sampler" then :jit
      else program_tier
      end
    end

    def program_tier
      return :compiled unless symbol

      stack.tier == "interpreted" && !activity ? :interpreted : :c
    end
  end

  Allocation = Struct.new(:stack, :bytes, :size, :class_name) # rubocop:disable Lint/StructNewOverride
  Pause = Struct.new(:process, :time, :kind, :number, :microseconds, :longest)

  # One program in one process. `zero` is what the machine's clock said at its time 0.
  Run = Struct.new(:began, :zero, :last_time, :ended)

  # All that some logs say of one run, with the processes added together.
  class Recording
    attr_reader :units, :samples, :waits, :allocations, :pauses, :paths, :runs, :unsure, :too_deep, :dropped,
                :cpu_microseconds

    def initialize(logs)
      @units = Units.new
      @samples, @waits, @allocations, @pauses, @runs = Array.new(5) { [] }
      @unsure = @too_deep = @dropped = @cpu_microseconds = 0
      @root = Frame.new
      @paths, @functions, @descriptions = {}, {}, {}
      @symbols = Hash.new { |all, path| all[path] = Symbols.new(path) }
      @symbol_names = {}
      logs.each { read(it) }
      @cut_off = logs.any?(&:cut_off?) || runs.any? { it.began && !it.ended }
    end

    def cut_off? = @cut_off
    def process_count = runs.count(&:began)
    def microseconds = @microseconds ||= samples.sum(&:microseconds)
    def back_ends = runs.filter_map { it.began&.[]("back_end") }.uniq
    def directory = @directory ||= runs.filter_map { it.began&.[]("directory") }.grep(String).first || Dir.pwd

    # In seconds since the first process began.
    def time_of(run, time) = run.zero ? run.zero - (@zero ||= runs.filter_map(&:zero).min) + time : time
    def duration = @duration ||= runs.map { time_of(it, it.last_time) }.max || 0

    private

    def read(log)
      begin_run
      log.each_event do |event|
        add(event)
        @run.last_time = [@run.last_time, Event.time(event)].max if event.key?("time")
      end
    end

    def begin_run
      @runs << (@run = Run.new(last_time: 0))
      units.begin_process(@run)
      @function_by_id, @frame_by_id, @stack = {}, {}, [@root]
    end

    def add(event)
      case event["event"]
      when "sample.cpu" then samples << sample_from(event)
      when "sample.wait" then waits << sample_from(event)
      when "sample.allocation" then add_allocation(event)
      when "sampling.frame" then add_frame(event)
      when "sampling.function" then add_function(event)
      when "sampling.began" then note_beginning(event)
      when "sampling.ended" then note_end(event)
      when "pause.minor", "pause.marking", "pause.major" then add_pause(event)
      else units.add(event)
      end
    end

    # After `exec`, another program goes on with the same log.
    def note_beginning(event)
      begin_run if @run.began
      @run.began = event
      @run.zero = Event.time(event, "clock") - Event.time(event)
    end

    def note_end(event)
      @run.ended = true
      @dropped += Event.integer(event, "dropped")
      @cpu_microseconds += Event.integer(event, "microseconds")
    end

    def add_function(event)
      file = event["file"]&.to_s
      function = Function.new(String(event.fetch("name")), file, file && Event.integer(event, "line"))
      @function_by_id[event["id"]] = @functions[function] ||= function
      paths[file] ||= event["path"].to_s if event["path"]
    end

    def add_frame(event)
      function = @function_by_id.fetch(event["function"])
      description = [function, function.file && Place.new(function.file, Event.integer(event, "line")), event["tier"]]
      @frame_by_id[event["id"]] = @descriptions[description] ||= description
    end

    # The frames of the event's stack, from the root.
    def stack_of(event)
      kept, added = Event.integer(event, "kept"), event["frames"]
      raise Log::Malformed unless added.is_a?(Array) && kept.between?(0, @stack.size - 1)

      added.each_with_object(@stack.first(kept + 1)) { |id, stack| stack << stack.last.child(@frame_by_id.fetch(id)) }
    end

    def sample_from(event)
      @stack = stack_of(event)
      @unsure += 1 if event["unsure"]
      @too_deep += 1 if event["too_deep"]
      Sample.new(@stack.last, Event.integer(event, "microseconds").clamp(1..), @run, Event.time(event),
                 event["activity"], (symbol_of(event) unless event["unit"]), Array(event["kinds"]), event["in_loop"])
    end

    def symbol_of(event)
      return "(generated code)" unless event["address"]

      path = String(event["library"] || @run.began&.[]("executable")).delete("\0")
      @symbol_names[[path, event["address"]]] ||=
        @symbols[path].name_at(Event.integer(event, "address")) || "(#{File.basename(path)})"
    end

    def add_allocation(event)
      bytes, size = %w[bytes size].map { Event.integer(event, it).clamp(1..) }
      allocations << Allocation.new(stack_of(event).last, bytes, size, String(event["class"]))
    end

    def add_pause(event)
      pauses << Pause.new(@run, Event.time(event), event["event"].delete_prefix("pause."),
                          *%w[count microseconds longest].map { Event.integer(event, it) })
    end
  end
end
