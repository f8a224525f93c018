# frozen_string_literal: true

require_relative "evidence"

module RutileReport
  # The source, with each line's time, allocation, decisions and exits.
  #
  # Equal inlining trees are stored once. The files that took the most time are included whole, and of the others only
  # the lines around those that have a note.
  class Annotations
    LARGEST_FILE = 2_000_000
    WHOLE_FILES = 1_500_000 # Bytes.
    CONTEXT = 2
    LONGEST_LINE = 400
    MOST_TREES = 12

    Line = Struct.new(:own, :total, :bytes, :trees, :exits)

    # [sentence, kind, file, line, children] for each decision. The texts and children are indexes.
    attr_reader :trees

    # `texts` numbers strings, and `places` are to be shown whether or not they have a note.
    def initialize(recording, evidence, texts, places)
      @recording, @texts = recording, texts
      @files = Hash.new { |files, file| files[file] = {} }
      @trees, @tree_numbers = [], {}
      places.each { line_at(it) }
      note_samples
      recording.units.latest.each { note_decisions(it.decisions, it) }
      evidence.exits.each { |place, exits| line_at(place).exits = exits.values }
    end

    def files
      room = WHOLE_FILES
      @files.sort_by { |_, lines| [-lines.values.sum(&:own), -lines.values.sum(&:total)] }.map do |file, lines|
        source = read(file)
        whole = lines.values.any? { it.total > 0 } && (room -= source.sum(&:bytesize)) >= 0
        { file: @texts[file], length: source.size, source: excerpt(source, (lines.keys unless whole)),
          lines: lines.sort_by(&:first).map { |number, line| row(number, line) } }
      end
    end

    private

    def line_at(place) = @files[place.file][place.line] ||= Line.new(0, 0, 0, {}, [])

    def note_samples
      @recording.samples.group_by(&:stack).each { |stack, samples| note_stack(stack, samples) }
      @recording.allocations.each { line_at(it.stack.program.place).bytes += it.bytes if it.stack.program }
    end

    def note_stack(stack, samples)
      return unless stack.program

      microseconds = samples.sum(&:microseconds)
      line_at(stack.program.place).own += microseconds
      places = []
      stack.find { (places << it.place if it.program?) && false }
      places.uniq.each { line_at(it).total += microseconds }
    end

    # Gives the numbers of their trees.
    def note_decisions(decisions, unit)
      decisions.map do |decision|
        place = decision.place
        tree = [@texts[Event.sentence(decision.event)], @texts[decision.kind], @texts[place.file], place.line,
                note_decisions(decision.children, unit)]
        number = @tree_numbers[tree] ||= (@trees << tree).size - 1
        line_at(place).trees[number] ||= @texts[unit.name] unless place.core?
        number
      end.uniq
    end

    def row(number, line)
      exits = line.exits.map { [@texts[Event::EXIT_REASONS[it.kind]], it.total, it.units.size, it.persistent? ? 1 : 0] }
      trees = line.trees.to_a.reverse.uniq { |tree, _| @trees[tree].first }.first(MOST_TREES).reverse
      [number, line.own, line.total, line.bytes, trees, exits]
    end

    def read(file)
      path = File.expand_path(@recording.paths.fetch(file, "./#{file}".sub(%r{\A\./(?=/)}, "")), @recording.directory)
      return [] unless File.file?(path) && File.size(path) <= LARGEST_FILE

      File.binread(path).lines(chomp: true)
    rescue SystemCallError, ArgumentError
      []
    end

    # Line number -> text
    def excerpt(source, noted)
      numbers = noted ? noted.flat_map { [*(it - CONTEXT)..(it + CONTEXT)] }.uniq : 1..source.size
      numbers.grep(1..source.size).to_h { [it, RutileReport.utf8(source[it - 1])[0, LONGEST_LINE]] }
    end
  end
end
