# frozen_string_literal: true

require "rbconfig"
require "shellwords"
require "zlib"
require_relative "command"

# A way to run the engine. `build` is the folder, under build/, of the executable it uses.
TestMode = Struct.new(:name, :build, :flags, :slow) do
  def self.all
    @all ||= [
      new("default", ".", [], false),
      new("interpreter", ".", %w[--disable-jit], false),
      new("eager-jit", ".", %w[--jit-call-threshold=1 --jit-wait --jit-verify], false),
      new("jit-stress", ".", %w[--jit-stress=all --jit-call-threshold=3 --jit-wait --jit-verify], true),
      new("jit-cc", ".", %w[--jit-cc --jit-call-threshold=20 --jit-wait], true),
      new("gc-stress", ".", %w[--gc-verify], true),
      new("sanitize", "sanitize", [], true),
      new("arm64", "arm64", [], true),
      new("arm64-interpreter", "arm64", %w[--disable-jit], true),
      new("arm64-jit-cc", "arm64", %w[--jit-call-threshold=20 --jit-wait], true)
    ]
  end

  def self.native = all.reject(&:emulated?)
  def self.emulated = all.select(&:emulated?)

  # The sample depends on the name alone, so adding a test never moves another out of it.
  def samples?(path, sample) = !slow || (Zlib.crc32(File.basename(path)) % sample).zero?
  def emulated? = build == "arm64"
  def executable = File.expand_path("../../build/#{build}/bin/rutile", __dir__)
end

# `verdict` is :passed, :failed or :skipped, and `text` says why not the first. Running a test gives a list of these.
TestOutcome = Struct.new(:verdict, :text) do
  def self.of(problem) = new(problem ? :failed : :passed, problem)
end

# NAME.rb, which must print NAME.out. docs/testing.md lists its `# test:` directives.
class ProgramTest
  class BadDirective < StandardError; end

  LONG_GC_INTERVAL = 5000

  attr_reader :path

  def initialize(path)
    @path = path
    @flags = []
    @stderr = +""
    @status = 0
    @gc_interval = 1
    File.read(path, encoding: "UTF-8").scrub.scan(/^# test: (\S+) ?(.*)$/) { |name, text| apply(name, text) }
  end

  def runs_in?(mode, sample) = mode.samples?(path, sample)

  def run(executable, mode, timeout)
    return [TestOutcome.new(:skipped, @not_emulated)] if @not_emulated && mode.emulated?

    [TestOutcome.of(problem_in(executable, mode, timeout))]
  end

  private

  # What went wrong, or nil.
  def problem_in(executable, mode, timeout)
    expectation = path.sub(/\.rb\z/, ".out")
    unless File.exist?(expectation)
      return "#{expectation} is missing (files that are not tests belong in a fixtures folder)"
    end

    flags = [*mode.flags, *("--gc-stress=#{@gc_interval}" if mode.name == "gc-stress"), *@flags]
    result = Command.run(executable, *flags, File.basename(path),
                         chdir: File.dirname(path), timeout: timeout, env: { "LC_ALL" => "C.UTF-8" })
    problems = [wrong_ending(result), difference("standard output", File.binread(expectation), result.stdout),
                difference("standard error", @stderr, result.stderr)].compact
    return unless problems.any?

    [*problems,
     "cd #{File.dirname(path)} && #{[executable, *flags, File.basename(path)].join(" ")}"].join("\n")
  end

  def apply(name, text)
    case name
    when "flags" then @flags.concat(text.shellsplit)
    when "stderr" then @stderr << text << "\n"
    when "status" then @status = number(text)
    when "long" then @gc_interval = text.empty? ? LONG_GC_INTERVAL : number(text)
    when "not-emulated" then @not_emulated = text
    else raise BadDirective, "#{path}: unknown directive `#{name}`"
    end
  end

  def number(text) = Integer(text, exception: false) || raise(BadDirective, "#{path}: `#{text}` is not a number")

  def wrong_ending(result)
    "it #{result.ending}" if result.timed_out || result.status.exitstatus != @status
  end

  def difference(stream, expected, actual)
    expected, actual = [expected, actual].map { |text| text.b.lines }
    return if expected == actual

    line = (0..).find { |index| expected[index] != actual[index] }
    "#{stream} differs from line #{line + 1}\n#{excerpt("-", expected[line, 3])}\n#{excerpt("+", actual[line, 8])}"
  end

  def excerpt(sign, lines)
    return "#{sign} (nothing)" if lines.empty?

    lines.map { |line| "#{sign} #{line.chomp.force_encoding("UTF-8").scrub[0, 200]}" }.join("\n")
  end
end

# NAME_test.rb: Minitest, run by this Ruby, for what is seen from outside: the command line and the tools.
class DriverTest
  PASSED_CASE = /^.* = [\d.]+ s = \.\n/

  attr_reader :path

  def initialize(path)
    @path = path
  end

  def runs_in?(mode, sample) = %w[default arm64].include?(mode.name) && mode.samples?(path, sample)

  # Each case that it skips counts as one, and the rest, if there are any, as one more.
  def run(executable, _mode, timeout)
    result = Command.run(RbConfig.ruby, path, "--verbose", env: { "RUTILE" => executable }, timeout: timeout)
    unless result.success?
      return [TestOutcome.of("it #{result.ending}\n#{result.stdout.gsub(PASSED_CASE, "")}#{result.stderr}")]
    end

    skips = result.stdout.scan(/Skipped:\n.*#(\w+).*\n(.*)/).map { |why| TestOutcome.new(:skipped, why.join(": ")) }
    skips.any? && !result.stdout.match?(PASSED_CASE) ? skips : [TestOutcome.of(nil), *skips]
  end
end
