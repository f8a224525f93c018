# frozen_string_literal: true

require "tempfile"
require_relative "command"
require_relative "jit_cases/cells"
require_relative "jit_cases/integers"
require_relative "jit_cases/slots"

# Random programs that must print the same however they are run, and the shrinking of those that do not.
module JitCases
  HARNESS = %w[objects harness].map { |name| File.read("#{__dir__}/jit_cases/#{name}.rb") }.join("\n")
  GENERATORS = [Program, Cells, Integers, Cells, Slots].freeze
  PASSES = %w[inline osr phis types redundancy escape unbox invariants ranges barriers dead_code].freeze
  TIMEOUT = 20

  # One seed's program. Each `way` is a command that runs it, and the interpreter's output is the standard.
  class Case
    attr_reader :seed

    def initialize(seed, rutile, reference)
      @seed = seed
      @rutile = rutile
      @reference = reference
      @program = GENERATORS[seed % GENERATORS.size].new(seed)
      @lines = @program.lines
    end

    def source(lines = @lines) = "#{lines.join("\n")}\n#{HARNESS}"

    # The first way that disagrees and what it did, or nil.
    def failure
      expected = run(interpreter, @lines)
      return [interpreter, "it #{expected.ending}\n#{expected.stderr}"] unless expected.success?

      ways.each do |way|
        problem = difference(expected, run(way, @lines))
        return [way, problem] if problem
      end
      nil
    end

    # Removes statements, and replaces others by their bodies, for as long as `way` still disagrees.
    def shrink(way)
      loop do
        size = @lines.size
        (size - 1).downto(2) { |index| @lines = smaller_at(index).find { |lines| fails?(way, lines) } || @lines }
        break if @lines.size == size
      end
    end

    private

    def interpreter = [@rutile, "--disable-jit"]
    def jit(threshold, *flags) = [@rutile, "--jit-call-threshold=#{threshold}", "--jit-wait", "--jit-verify", *flags]

    def ways
      [*[1, 2, 5, 20].map { |threshold| jit(threshold) }, jit(3, "--jit-disable=#{PASSES[@seed % PASSES.size]}"),
       [@rutile, "--jit-call-threshold=3", "--jit-verify"], jit(3, "--jit-stress=all"),
       *stressed_ways, *([[@reference, "-W0"]] if @reference)]
    end

    def stressed_ways
      (@seed % 4).zero? || @program.stresses_collector? ? [jit(4, "--gc-stress=101", "--gc-verify")] : []
    end

    def run(way, lines)
      Tempfile.create(%w[case .rb]) do |file|
        File.write(file, source(lines))
        Command.run(*way, file.path, timeout: TIMEOUT)
      end
    end

    def difference(expected, actual)
      return "it #{actual.ending}\n#{actual.stderr.lines.last(2).join}" unless actual.success?

      pair = expected.stdout.lines.zip(actual.stdout.lines).find { |wanted, got| wanted != got }
      "- #{pair[0][0, 300].chomp}\n+ #{pair[1].to_s[0, 300].chomp}" if pair
    end

    def fails?(way, lines)
      expected = run(interpreter, lines)
      expected.success? && difference(expected, run(way, lines))
    end

    def smaller_at(index)
      return [] if index >= @lines.size || @lines[index].match?(/\A *end\b/)

      last = last_line_of(index)
      body = @lines[index..last].select { |line| indent(line) > indent(@lines[index]) }
      [[], body.map { |line| line[2..] }].uniq.map { |kept| @lines[...index] + kept + @lines[(last + 1)..] }
    end

    def indent(line) = line[/\A */].size

    def last_line_of(first)
      return first unless @lines[first].match?(/\A *(def|if|unless|case|while|until|begin)\b| do\b/)

      (first..).find { |index| @lines[index].match?(/\A {#{indent(@lines[first])}}end\b/) }
    end
  end
end
