# frozen_string_literal: true

require_relative "../command"

module Bench
  class Failure < StandardError; end

  HARNESS = File.expand_path("../../../bench/harness", __dir__)

  # One process: the time of an iteration, its peak memory, and whatever else it printed, which is what it computed.
  Sample = Struct.new(:seconds, :kilobytes, :evidence)

  def self.median(numbers)
    sorted = numbers.sort
    (sorted[(sorted.size - 1) / 2] + sorted[sorted.size / 2]) / 2.0
  end

  def self.geometric_mean(numbers) = Math.exp(numbers.sum { |number| Math.log(number) } / numbers.size)

  # A program that calls run_benchmark.
  class Program
    MEMORY = /^peak kilobytes: (\d+)\n/
    DURATION = /\d+\.\d+s$/ # As a migration prints.

    attr_reader :suite, :name

    def self.ours(folder = "bench")
      Dir.glob(File.expand_path("../../#{folder}/*.rb", HARNESS)).map do |path|
        new(folder, File.basename(path, ".rb"), path)
      end
    end

    def self.from_ruby_bench(checkout, name)
      path = ["#{name}.rb", "#{name}/benchmark.rb"].map { |file| File.expand_path("benchmarks/#{file}", checkout) }
      new("ruby-bench", name, path.find do |file|
        File.file?(file)
      end || raise(Failure, "#{checkout} has no benchmark called #{name}"))
    end

    def initialize(suite, name, path)
      @suite = suite
      @name = name
      @path = path
    end

    def sample(engine, env)
      result = Command.run(*engine, "-I", HARNESS, "-r", "peak_memory", *arguments, env: env, timeout: 900)
      raise Failure, "#{engine.join(" ")} #{result.ending}: #{result.stderr.lines.first}" unless result.success?

      output = result.stdout.gsub(DURATION, "")

      timing = output.slice!(timing_line) or raise Failure, "#{engine.join(" ")} printed no timing"
      Sample.new(seconds(timing.split.drop(1).map(&:to_f)), output.slice!(MEMORY)[MEMORY, 1].to_i, output)
    end

    private

    def arguments = ["-r", "harness", @path]
    def timing_line = /^seconds: .*\n/
    def seconds(numbers) = Bench.median(numbers)
  end

  # The emulator times itself, and prints a checksum of its last frame. An iteration is one frame.
  class Optcarrot < Program
    def initialize(checkout)
      super("optcarrot", "optcarrot-frame", File.expand_path("bin/optcarrot", checkout))
      @rom = File.expand_path("examples/Lan_Master.nes", checkout)
      raise Failure, "#{checkout} is not a checkout of mame/optcarrot" unless File.file?(@path) && File.file?(@rom)
    end

    private

    def arguments = [@path, "--benchmark", @rom]
    def timing_line = /^fps: .*\n/
    def seconds(numbers) = 1 / numbers.first
  end
end
