# frozen_string_literal: true

# The sizes of objects, where they were made, and dumps of the heap. Most of it is in ext/objspace.
require "rutile/objspace.so"

module ObjectSpace
  class << self
    def dump(object, output: :string) = deliver(Rutile::HeapCells.describe(object), output, "rubyobj")

    # There are no free slots and no shapes to list, so `full` and `shapes` change nothing.
    def dump_all(output: :file, full: false, since: nil, shapes: true) # rubocop:disable Lint/UnusedMethodArgument
      deliver(Rutile::HeapCells.describe_all(since), output, "rubyheap")
    end

    def trace_object_allocations
      raise LocalJumpError, "no block given" unless block_given?

      trace_object_allocations_start
      begin
        yield
      ensure
        trace_object_allocations_stop
      end
    end

    def count_objects_size(into = {})
      sizes = Rutile::HeapCells.sizes
      tally(sizes << [:TOTAL, sizes.sum(&:last)], into)
    end

    def count_tdata_objects(into = {}) = tally(Rutile::HeapCells.data_counts, into)
    def count_imemo_objects(into = {}) = tally(Rutile::HeapCells.internal_counts, into)

    %i[count_symbols count_nodes dump_shapes reachable_objects_from_root
       trace_object_allocations_debug_start].each do |name|
      define_method(name) { |*, **| raise NotImplementedError, "ObjectSpace.#{name} is not implemented in Rutile" }
    end

    private

    def tally(pairs, totals)
      raise TypeError, "non-hash given" unless totals.is_a?(Hash)

      totals.transform_values! { 0 }
      pairs.each { |key, amount| totals[key] = totals.fetch(key, 0) + amount }
      totals
    end

    def deliver(text, output, file_prefix)
      return text if output == :string

      case output
      when :stdout then STDOUT.write(text) && nil # rubocop:disable Style/GlobalStdStream
      when :file, nil
        require "tempfile"
        deliver(text, Tempfile.create([file_prefix, ".json"]), nil)
      when IO then (output << text).flush
      else raise ArgumentError, "wrong output option: #{output.inspect}"
      end
    end
  end
end
