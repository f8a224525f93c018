# frozen_string_literal: true

module Spec
  # The examples that must pass: for each spec file, a line with its path and their ids.
  class Record
    HEADING = "# Written by `make spec-record`: the examples of ruby/spec that pass, by hashes of their names.\n"

    def initialize(path)
      @path = path
      lines = File.exist?(path) ? File.readlines(path).grep_v(/\A#/).map(&:split) : []
      @ids = lines.to_h { |file, *ids| [file, ids] }
    end

    # The recorded files that are, or are in, one of `places`.
    def files_in(places)
      @ids.keys.select { |file| places.any? { |place| file == place || file.start_with?("#{place}/") } }
    end

    def lost(run) = @ids.fetch(run.path, []) - run.passed_ids
    def gained(run) = run.passed_ids - @ids.fetch(run.path, [])

    # Files that were not run keep their lines.
    def update(runs)
      runs.each { |run| @ids[run.path] = run.passed_ids.sort }
      lines = @ids.sort.reject { |_, ids| ids.empty? }.map { |file, ids| "#{file} #{ids.join(" ")}\n" }
      File.write(@path, HEADING + lines.join)
    end
  end
end
