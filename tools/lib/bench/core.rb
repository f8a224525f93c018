# frozen_string_literal: true

require_relative "engines"

module Bench
  # One line of a table in bench/core or bench/library, on Rutile and on CRuby.
  class CoreCase
    ROW = "%10s %7s %12s %7s  %s"
    HEADING = format(ROW, "small ns", "speed", "large ns", "speed", "")
    GROWTH_TOLERANCE = 4.0

    Sample = Struct.new(:name, :seconds, :digest)

    def self.tables(folder) = Dir.glob(File.expand_path("../#{folder}/*.rb", HARNESS))

    def self.compare(table, engines, names, rounds:, env:)
      ours, theirs = Bench.interleave(engines, rounds) { |engine| sample(table, engine, names, env) }
      ours.transpose.zip(theirs.transpose).map { |samples| new(*samples) }
    end

    def self.sample(table, engine, names, env)
      result = Command.run(*engine, "-I", HARNESS, table, *names, env: env, timeout: 300)
      raise Failure, "#{engine.join(" ")} #{result.ending}: #{result.stderr.lines.first}" unless result.success?

      result.stdout.lines(chomp: true).map do |line|
        name, *seconds, digest = line.split("\t")
        Sample.new(name, seconds.map(&:to_f), digest)
      end
    end

    private_class_method :sample

    def initialize(ours, theirs)
      @ours = ours
      @theirs = theirs
    end

    def agree? = (@ours + @theirs).map(&:digest).uniq.size == 1

    # On the small input and on the large.
    def speeds
      [0, 1].map { |size| Bench.median(@ours.zip(@theirs).map { |us, them| them.seconds[size] / us.seconds[size] }) }
    end

    # A lead that only shrinks is a fixed cost that CRuby pays and Rutile does not.
    def grows_faster?
      small, large = speeds
      large < [small, 1].min / GROWTH_TOLERANCE
    end

    def to_s
      times = @ours.map(&:seconds).transpose.map { |seconds| format("%.0f", Bench.median(seconds) * 1e9) }
      columns = times.zip(speeds.map { |speed| format("%.2fx", speed) }).flatten
      format(ROW, *columns, "#{"DIFFERENT " unless agree?}#{@ours.first.name}")
    end
  end
end
