# frozen_string_literal: true

require_relative "units"

module RutileReport
  # What the instruction profile and the malloc statistics counted, for --exact.
  class ExactCounts
    KINDS = %w[all load store branch call nop float guard spill box barrier].freeze
    FIELD = /(?:"((?:[^"]|"")*)"|([^,\n]*))(,|\n)/

    # Only the native back end counts its instructions.
    def self.flags(folder)
      profile = ["--jit-profile-instructions=#{KINDS.join(",")}", "--jit-profile-output=#{folder}/instructions.csv"]
      [*(profile if RUBY_PLATFORM.start_with?("x86_64")), "--malloc-stats=#{folder}/malloc.csv"]
    end

    def initialize(folder)
      @folder = folder
    end

    # [kind, place, count] for each unit and line.
    def instructions = rows("instructions").map { [it["kind"], place(it["path"], it["line"]), it["count"].to_i] }

    # [place, type, count, bytes]
    def allocations
      rows("malloc").select { it["by"] == "line" }
                    .map { [place(it["file"], it["line"]), it["type"], it["count"].to_i, it["bytes"].to_i] }
    end

    private

    # Without the apostrophe that guards a spreadsheet.
    def place(file, line) = Place.new(file.to_s.sub(/\A'(?= *[-=+@\t\r\n])/, ""), line.to_i)

    # The csv gem is not a default one, and so may be hidden by GEM_PATH.
    def rows(name)
      Dir.glob("#{name}*.csv", base: @folder).flat_map do |file|
        header, *rows = File.read("#{@folder}/#{file}", encoding: "UTF-8").scrub.scan(FIELD)
                            .slice_after { it.last == "\n" }
                            .map { |row| row.map { |quoted, plain| plain || quoted.gsub('""', '"') } }
        rows.map { header.zip(it).to_h }
      end
    end
  end
end
