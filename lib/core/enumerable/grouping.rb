# Enumerable: gathering items into groups, windows and runs.

# An Enumerator of runs. The block is given each item, the one before it and the run so far, which is nil at the
# start of one. It answers :before or :after to cut there.
def Primitive.runs_of(source)
  Enumerator.new do |out|
    run = previous = nil
    Primitive.each_item(source) do |item|
      cut = yield item, previous, run
      previous = item
      if run && Primitive.same?(cut, :before)
        out << run
        run = nil
      end
      run = Primitive.array_push(run || [], item)
      next unless Primitive.same?(cut, :after)

      out << run
      run = nil
    end
    out << run if run
    nil
  end
end

def Primitive.check_chunk_key(key)
  return unless Symbol === key && key.start_with?("_") && key != :_alone && key != :_separator

  raise "symbols beginning with an underscore are reserved"
end

def Primitive.each_chunk(source, out)
  run = run_key = nil
  Primitive.each_item(source) do |item|
    Primitive.check_chunk_key(key = yield(item))
    is_dropped = Primitive.same?(key, nil) || Primitive.same?(key, :_separator)
    joins_run = run && !is_dropped && !Primitive.same?(key, :_alone) && Primitive.values_equal?(run_key, key)
    next Primitive.array_push(run, item) if joins_run

    out << [run_key, run] if run
    run = is_dropped ? nil : [item]
    run_key = key
  end
  out << [run_key, run] if run
  nil
end

def Primitive.window_size(size, complaint)
  size = Primitive.to_index(size)
  raise ArgumentError, complaint if size <= 0

  size
end

def Primitive.slice_count(source, size)
  total = Primitive.size_if_known(source)
  !total || (Float === total && total.infinite?) ? total : (total + size - 1).div(size)
end

module Enumerable
  def partition
    return Primitive.sized_enum(self, :partition) unless block_given?

    accepted = []
    rejected = []
    Primitive.each_item(self) { |item| Primitive.array_push(yield(item) ? accepted : rejected, item) }
    [accepted, rejected]
  end

  def group_by
    return Primitive.sized_enum(self, :group_by) unless block_given?

    groups = {}
    Primitive.each_item(self) { |item| Primitive.add_to_group(groups, yield(item), item) }
    groups
  end

  def tally(counts = {})
    counts = Primitive.tally_target(counts)
    Primitive.each_item(self) { |item| Primitive.tally_item(counts, item) }
    counts
  end

  def each_slice(count)
    size = Primitive.window_size(count, "invalid slice size")
    return to_enum(:each_slice, count) { Primitive.slice_count(self, size) } unless block_given?

    slice = []
    Primitive.each_item(self) do |item|
      next if Primitive.array_size(Primitive.array_push(slice, item)) < size

      full = slice
      slice = []
      yield full
    end
    yield slice if Primitive.array_size(slice) > 0
    self
  end

  def each_cons(count)
    size = Primitive.window_size(count, "invalid size")
    unless block_given?
      return to_enum(:each_cons, count) { (total = Primitive.size_if_known(self)) && [total - size + 1, 0].max }
    end

    window = []
    Primitive.each_item(self) do |item|
      Primitive.array_remove(window, 0, 1) if Primitive.array_size(window) == size
      yield Primitive.array_copy(window) if Primitive.array_size(Primitive.array_push(window, item)) == size
    end
    self
  end

  def chunk(&block)
    return Primitive.sized_enum(self, :chunk) unless block

    Enumerator.new { |out| Primitive.each_chunk(self, out, &block) }
  end

  def slice_when
    raise ArgumentError, "tried to create Proc object without a block" unless block_given?

    Primitive.runs_of(self) { |item, previous, run| :before if run && yield(previous, item) }
  end

  def chunk_while
    raise ArgumentError, "tried to create Proc object without a block" unless block_given?

    Primitive.runs_of(self) { |item, previous, run| :before unless run && yield(previous, item) }
  end

  def slice_before(pattern = (no_pattern = true))
    raise ArgumentError, "wrong number of arguments (given 1, expected 0)" if block_given? && !no_pattern
    raise ArgumentError, "wrong number of arguments (given 0, expected 1)" if no_pattern && !block_given?

    Primitive.runs_of(self) { |item, _| :before if no_pattern ? yield(item) : pattern === item }
  end

  def slice_after(pattern = (no_pattern = true))
    raise ArgumentError, "both pattern and block are given" if block_given? && !no_pattern
    raise ArgumentError, "wrong number of arguments (given 0, expected 1)" if no_pattern && !block_given?

    Primitive.runs_of(self) { |item, _| :after if no_pattern ? yield(item) : pattern === item }
  end
end
