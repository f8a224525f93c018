# frozen_string_literal: true

# The collector's pauses beside a large live heap, as a program sees them: the time between two of its own steps.
#
# It fills an Array and 64 Hashes with records, and then replaces them at random while making short-lived ones.

Record = Struct.new(:name, :tags, :details)
RECORDS = Integer(ARGV.fetch(0, 3_200_000))

# Sorts the gaps between calls of `step` by what the collector did in them.
class Gaps
  def initialize
    @seconds = { "minor collections" => [], "other gaps over 1 ms" => [] }
    @minors = GC.stat(:minor_gc_count)
    @last = now
  end

  def step
    gap = now - @last
    note(gap) if gap > 0.0002
    @last = now
  end

  def report(title)
    @seconds.each do |kind, gaps|
      sorted = gaps.sort.map { |gap| gap * 1000 }
      next if sorted.empty?

      puts format("%-10s %5d %-22s median %5.1f ms, longest %5.1f ms", title, sorted.size, kind,
                  sorted[sorted.size / 2], sorted.last)
    end
  end

  private

  def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

  def note(gap)
    minors = GC.stat(:minor_gc_count)
    if minors != @minors
      @seconds["minor collections"] << gap
    elsif gap > 0.001
      @seconds["other gaps over 1 ms"] << gap
    end
    @minors = minors
  end
end

def record(id) = Record.new("user-#{id}", [id, id.to_s], { id: id, note: "n" * (id % 60) })

def phase(title, steps)
  gaps = Gaps.new
  steps.times do |step|
    yield step
    gaps.step
  end
  gaps.report(title)
end

list = []
tables = Array.new(64) { {} }
half = RECORDS / 2
phase("filling", half) do |id|
  list << record(id)
  tables[id % 64][id] = record(id)
end

random = Random.new(1)
phase("replacing", RECORDS * 4) do |step|
  made = record(step)
  id = random.rand(half)
  list[id] = made if step % 8 == 0
  tables[id % 64][id] = made if step % 8 == 1
end

GC.start
puts "#{GC.stat(:major_gc_count)} major collections; #{GC.stat.fetch(:old_bytes, 0) >> 20} MB are alive"
