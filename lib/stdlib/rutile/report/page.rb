# frozen_string_literal: true

require_relative "annotations"
require_relative "explanation"
require_relative "flame_graph"

module RutileReport
  # The page: one file that has its style, its script and its data. The program's own text is only ever data, which the
  # script puts in the page as text. Times are in microseconds, and most strings are indexes into one list.
  class Page
    SCRIPTS = %w[common summary flame_graph source tables timeline].freeze
    MOST_FINDINGS = 5
    SMALLEST_FINDING = 0.01
    MOST_ROWS = 50
    TIMELINE_BINS = 160
    SHORTEST_BIN = 0.008
    TIERS = %i[compiled interpreted c collector jit].freeze

    def initialize(recording, title:, status: nil, exact: nil)
      @recording, @title, @status, @exact = recording, title, status, exact
      @texts = Hash.new { |texts, text| texts[text] = texts.size }
      @places = []
    end

    def to_html
      parts = { "style" => asset("page.css"), "script" => SCRIPTS.map { asset("#{it}.js") }.join("\n"),
                "data" => JSON.generate(data).gsub("<") { "\\u003c" } }
      asset("page.html").gsub(/\{\{(\w+)\}\}/) { parts.fetch(Regexp.last_match(1)) }
    end

    private

    attr_reader :recording

    def asset(name) = File.read("#{__dir__}/page/#{name}", encoding: "UTF-8")
    def samples = recording.samples

    def data
      findings = Findings.new(recording)
      data = { run:, findings: top_findings(findings), waits:, flame:, functions:, mix:, allocations:, timeline: }
      annotations = Annotations.new(recording, findings.evidence, @texts, @places)
      { **data, files: annotations.files, trees: annotations.trees, texts: @texts.keys }
    end

    # A place whose source the page is to have.
    def shown(place) = place && [@texts[place.file], place.line].tap { @places << place }

    def totals(items, weight) = items.group_by { yield it }.transform_values { it.sum(&weight) }
    def largest(totals, count = MOST_ROWS) = totals.except(nil).max_by(count, &:last)

    def run
      { title: RutileReport.utf8(@title), ending:, version: Rutile::VERSION, directory: recording.directory,
        seconds: recording.duration, sampled: recording.microseconds, cpu: recording.cpu_microseconds,
        samples: samples.size, tiers: TIERS.map { |tier| samples.select { it.tier == tier }.sum(&:microseconds) },
        processes: samples.map(&:process).uniq(&:object_id).size, unsure: recording.unsure,
        tooDeep: recording.too_deep, dropped: recording.dropped, cutOff: recording.cut_off?, exact: !@exact.nil?,
        throughC: recording.back_ends.include?("cc"), hasSampling: recording.process_count > 0 }
    end

    def ending
      return unless @status

      @status.exited? ? "exit status #{@status.exitstatus}" : "ended by SIG#{Signal.signame(@status.termsig)}"
    end

    def top_findings(findings)
      top = findings.first(MOST_FINDINGS).select { it.microseconds >= recording.microseconds * SMALLEST_FINDING }
      top.map { Explanation.new(it, findings).to_h.merge(whereabouts(it)) }
    end

    def whereabouts(finding)
      { time: finding.microseconds, parts: finding.parts, place: shown(finding.place), method: finding.function&.name,
        here: finding.microseconds_at(finding.place), from: shown(own_caller(finding)) }
    end

    # For a line of a library's, the line of the user's own that most leads to it.
    def own_caller(finding)
      return if own?(finding.place)

      finding.heaviest { |spot| spot.find { it.program? && own?(it.place) }&.place }
    end

    def own?(place)
      path = recording.paths[place.file]
      path&.start_with?("#{recording.directory}/") && !path.include?("/gems/")
    end

    def waits
      by_place = totals(recording.waits, :microseconds) do |wait|
        [wait.stack.method_frame.function&.name, wait.stack.program&.place]
      end
      { time: by_place.values.sum, rows: largest(by_place, 3).map { |(name, place), time| [name, shown(place), time] } }
    end

    def function_row(function) = [@texts[function.name], function.file ? @texts[function.file] : -1, function.line || 0]

    def flame
      FlameGraph.new(samples).rows.map { |parent, function, times| [parent, *function_row(function), *times] }
    end

    def functions
      running = samples.reject { it.tier == :jit || it.stack.root? }.group_by { it.stack.method_frame.function }
      running.max_by(MOST_ROWS) { |_, own| own.sum(&:microseconds) }.map do |function, own|
        shown(function.place) if function.file
        [*function_row(function), TIERS.map { |tier| own.select { it.tier == tier }.sum(&:microseconds) }]
      end
    end

    def mix
      rows = @exact&.instructions || samples.select { it.tier == :compiled }.flat_map do |sample|
        ["all", *sample.kinds].map { [it, sample.stack.program&.place, sample.microseconds] }
      end
      rows.group_by(&:first).transform_values do |own|
        [own.sum(&:last), largest(totals(own, :last) { it[1] }, 1).map { |place, count| [shown(place), count] }.first]
      end
    end

    def allocations
      rows = @exact&.allocations ||
             recording.allocations.map { [it.stack.program&.place, it.class_name, it.bytes.fdiv(it.size), it.bytes] }
      sites = rows.group_by(&:first).max_by(MOST_ROWS) { |_, own| own.sum(&:last) }.map do |place, own|
        [shown(place), own.sum(&:last), own.sum { it[2] }.round, largest(totals(own, :last) { it[1] }, 3).map(&:first)]
      end
      { bytes: rows.sum(&:last), samples: recording.allocations.size, sites: }
    end

    def timeline
      count = (recording.duration / SHORTEST_BIN).ceil.clamp(1, TIMELINE_BINS)
      bins = Array.new(count) { { tiers: [0] * TIERS.size, pauses: 0, paused: 0, longest: 0, majors: 0 } }
      samples.each { bin_of(bins, it)[:tiers][TIERS.index(it.tier)] += it.microseconds }
      recording.pauses.each { add_pause(bin_of(bins, it), it) }
      { bins:, units: recording.units.map { unit_row(it) }.sort_by(&:first) }
    end

    def bin_of(bins, item)
      share = recording.duration > 0 ? recording.time_of(item.process, item.time).fdiv(recording.duration) : 0
      bins[(share.clamp(0, 1) * bins.size).floor.clamp(..(bins.size - 1))]
    end

    def add_pause(bin, pause)
      bin[:pauses] += pause.number
      bin[:majors] += pause.number if pause.kind == "major"
      bin[:paused] += pause.microseconds
      bin[:longest] = [bin[:longest], pause.longest].max
    end

    # One that was not compiled has no bytes.
    def unit_row(unit)
      name = unit.event["loop_line"] ? "loop in #{unit.name}" : unit.name
      cost = unit.compiled? ? unit.event.values_at("bytes", "microseconds") : [0, 0]
      fate = [time_of(unit, unit.fate), @texts[Event.sentence(unit.fate)]] if unit.fate
      [time_of(unit, unit.event), @texts[name], @texts[unit.place.file], unit.place.line, *cost, *fate]
    end

    def time_of(unit, event) = recording.time_of(unit.process, Event.time(event)).round(4)
  end
end
