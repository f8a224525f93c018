# frozen_string_literal: true

module RutileReport
  # The names of the C functions in a 64-bit ELF file.
  class Symbols
    Section = Data.define(:type, :offset, :size, :link)
    SYMBOL_TABLES = [2, 11].freeze # The whole one, and that of a stripped library.
    FUNCTION = 2

    def initialize(path)
      @functions = File.file?(path) ? File.open(path, "rb") { read_functions(it) } : []
    rescue SystemCallError, EOFError, RangeError
      @functions = []
    end

    # nil if it is in no function that the file names.
    def name_at(address)
      after = @functions.bsearch_index { |start, _| start > address } || @functions.size
      start, size, name = @functions[after - 1] if after > 0
      RutileReport.utf8(@names.unpack1("Z*", offset: name)).sub(/\..*/, "") if start && address < start + size
    end

    private

    def read_functions(file)
      return [] unless file.read(5) == "\x7FELF\x02"

      sections = read_sections(file)
      table = SYMBOL_TABLES.filter_map { |type| sections.find { it.type == type } }.first or return []
      @names = contents(file, sections.fetch(table.link))
      functions_in(contents(file, table)).sort_by(&:first)
    end

    def read_sections(file)
      offset, size, count = file.pread(64, 0).unpack("@40Q<@58S<S<")
      Array.new(count) { Section.new(*file.pread(size, offset + (it * size)).unpack("@4L<@24Q<Q<L<")) }
    end

    def contents(file, section) = file.pread(section.size, section.offset)

    def functions_in(table)
      Array.new(table.size / 24) { table.unpack("L<Cx3Q<Q<", offset: it * 24) }
           .filter_map { |name, info, start, size| [start, size, name] if info & 15 == FUNCTION && size > 0 }
    end
  end
end
