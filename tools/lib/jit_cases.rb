# frozen_string_literal: true

require "tempfile"
require_relative "command"
require_relative "jit_cases/calls"
require_relative "jit_cases/cells"
require_relative "jit_cases/changes"
require_relative "jit_cases/collections"
require_relative "jit_cases/integers"
require_relative "jit_cases/scopes"
require_relative "jit_cases/slots"

# Random programs that must print the same however they are run, and the shrinking of those that do not.
module JitCases
  FIXTURES = Hash.new { |texts, name| texts[name] = File.read("#{__dir__}/jit_cases/fixtures/#{name}.rb") }
  GENERATORS = [Program, Cells, Integers, Slots, Calls, Collections, Changes, Scopes].freeze
  PASSES = %w[inline osr phis types redundancy escape unbox invariants ranges barriers dead_code].freeze
  # What is the same in every program. Compiling it would take as long as compiling the rest.
  HARNESS_METHODS = %w[<main> attempt attempt_in_fiber arguments below wild show describe parts_of edge surprise list
                       options kept_arguments complaint text table some_key].freeze
  TIMEOUT = 200 # Waiting for a C compiler can take a minute.

  # One seed's program. Each `way` is a command that runs it, and the interpreter's output is the standard.
  class Case
    attr_reader :seed

    def initialize(seed, rutile:, reference: nil, sample: false, flags: [])
      @seed = seed
      @rutile = rutile
      @reference = reference
      @is_sampled = sample
      @flags = flags
      @program = GENERATORS[seed % GENERATORS.size].new(seed)
      @lines = @program.lines
      @random = Random.new(seed + (2**64))
    end

    def source(lines = @lines) = [*lines, *FIXTURES.values_at(*@program.fixtures, "objects", "harness")].join("\n")

    def ways = @ways ||= @is_sampled ? sampled_ways : [*jit_ways, *reference_ways]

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
    def jit(threshold, *flags) = [@rutile, "--jit-call-threshold=#{threshold}", "--jit-wait", *flags, *@flags]
    def one_in?(count) = @random.rand(count).zero?
    def without_a_pass = "--jit-disable=#{PASSES.sample(random: @random)}"
    def collecting(interval) = ["--gc-stress=#{interval}", "--gc-stress-seed=#{@random.rand(1..9999)}", "--gc-verify"]
    def reference_ways = @reference ? [[@reference, "-W0", "--disable-gems"]] : []

    def jit_ways
      [*[1, 2, 5, 20].map { |threshold| jit(threshold) }, jit(3, without_a_pass), jit(3) - ["--jit-wait"],
       jit(3, "--jit-stress=all"), *([jit(4, *collecting(101))] if @program.stresses_collector? || one_in?(4))]
        .map { |way| [*way, "--jit-verify"] }
    end

    # The costlier settings are the rarer ones.
    def sampled_ways
      way = jit([1, 2, 3, 5, 8, 12, 12, 16, 16, 20, 20, 24].sample(random: @random))
      way.delete("--jit-wait") if one_in?(16)
      way << without_a_pass if one_in?(8)
      way << "--jit-stress=#{%w[all exits registers registers].sample(random: @random)}" if one_in?(6)
      way << "--jit-verify" if one_in?(16)
      way << "--jit-exclude=#{HARNESS_METHODS.join(",")}" unless one_in?(16)
      way.concat(collecting(500)) if one_in?(@program.stresses_collector? ? 3 : 24)
      [way, *(reference_ways if one_in?(16))]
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

    # A method goes on ending in a value, or it might give one that prints with its address.
    def smaller_at(index)
      return [] if index >= @lines.size || @lines[index].match?(/\A *end\b/)
      return @lines[index] == "  0" ? [] : [@lines.dup.fill("  0", index, 1)] if @lines[index + 1] == "end"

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
