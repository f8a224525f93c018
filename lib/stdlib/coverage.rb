# frozen_string_literal: true

# Counts how often each line, branch and method runs, in the files that are loaded after `setup` or `start`.
require "rutile/coverage.so"

module Coverage
  Counters = Rutile::CoverageCounters
  MODES = %i[lines oneshot_lines branches methods eval].freeze
  private_constant :Counters, :MODES

  @state = :idle

  class << self
    attr_reader :state

    def running? = state == :running
    def line_stub(path) = Counters.line_stub(File.read(path, encoding: Encoding::UTF_8), path)

    def supported?(mode)
      raise TypeError, "wrong argument type #{mode.class} (expected Symbol)" unless mode.is_a?(Symbol)

      MODES.include?(mode)
    end

    # With no options, a file's result is just the Array of its lines.
    def setup(options = (only_lines = true; { lines: true })) # rubocop:disable Style/Semicolon
      raise "coverage measurement is already setup" unless state == :idle

      Object.const_defined?(:Gem) # RubyGems loads now, if it has yet to, so that its files are not counted.

      @modes, @only_lines = modes_from(options), only_lines
      Counters.set_up(*MODES.map { @modes.include?(it) })
      enter(:suspended)
    end

    def start(...)
      setup(...)
      resume
    end

    def resume
      raise "coverage measurement is not set up yet" if state == :idle
      raise "coverage measurement is already running" if running?

      enter(:running)
    end

    def suspend = running? ? enter(:suspended) : raise("coverage measurement is not running")

    def peek_result
      raise "coverage measurement is not enabled" if state == :idle

      Counters.read.transform_values { file_result(*it) }.freeze
    end

    def result(options = (stops = clears = true; nil)) # rubocop:disable Style/Semicolon
      counts = peek_result
      stops, clears = hash_from(options).values_at(:stop, :clear) unless stops
      warn "stop implies clear", uplevel: 1 if stops && !clears
      Counters.clear if clears
      Counters.discard || enter(:idle) if stops
      counts
    end

    private

    def enter(state)
      @state = state
      Counters.counting = running?
      nil
    end

    def hash_from(options)
      Hash.try_convert(options) or
        raise TypeError, "no implicit conversion of #{options.nil? ? "nil" : options.class} into Hash"
    end

    def modes_from(options)
      return MODES - [:oneshot_lines] if options == :all

      options = hash_from(options)
      raise "cannot enable lines and oneshot_lines simultaneously" if options[:lines] && options[:oneshot_lines]

      MODES.select { options[it] }
    end

    def file_result(lines, new_lines, decisions, methods)
      return lines if @only_lines

      calls = methods.each_with_object({}) { |(count, *method), all| all[method] = all.fetch(method, 0) + count }
      { lines:, oneshot_lines: new_lines, branches: decisions && branches(decisions), methods: calls }.slice(*@modes)
    end

    # Decisions and their arms are numbered together, in the order of the source.
    def branches(decisions)
      id = -1
      decisions.sort_by { |_, (line, column, last_line, last_column), _| [line, column, -last_line, -last_column] }
               .to_h do |kind, span, arms|
        [[kind, id += 1, *span], arms.compact.to_h { |count, arm, place| [[arm, id += 1, *place], count] }]
      end
    end
  end
end
