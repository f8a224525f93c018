# frozen_string_literal: true

require_relative "engines"

module Bench
  # One program on Rutile and on CRuby, a pair of samples for each round.
  class Comparison
    ROW = "%-16s %10s %10s %8s %14s %10s %10s  %s"
    HEADING = format(ROW, "", "Rutile ms", "CRuby ms", "speed", "range", "Rutile MB", "CRuby MB", "results")

    def initialize(program, engines, rounds:, env:)
      @program = program
      @ours, @theirs = Bench.interleave(engines, rounds) { |engine| program.sample(engine, env) }
    end

    def ratio = Bench.median(ratios)
    def agree? = evidence.size == 1

    def to_s
      times = [@ours, @theirs].map { |samples| format("%.2f", Bench.median(samples.map(&:seconds)) * 1000) }
      peaks = [@ours, @theirs].map { |samples| format("%.1f", samples.map(&:kilobytes).max / 1024.0) }
      format(ROW, @program.name, *times, format("%.2fx", ratio), format("%.2f-%.2f", *ratios.minmax), *peaks, verdict)
    end

    private

    def ratios = @ours.zip(@theirs).map { |ours, theirs| theirs.seconds / ours.seconds }
    def evidence = (@ours + @theirs).map(&:evidence).uniq

    def verdict
      return "DIFFERENT" unless agree?

      evidence.first.empty? ? "unchecked" : "same"
    end
  end
end
