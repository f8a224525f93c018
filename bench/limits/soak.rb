# frozen_string_literal: true

# Makes and drops threads, fibers, processes, code, classes and symbols for a long time, and fails if memory grows.
# docs/limits.md describes the method.
#
#   rutile bench/limits/soak.rb [SECONDS [SHARE_OF_A_CORE [CHORE...]]]

# Each method does one kind of work, under names that no other round uses, and answers whether its result was right.
module Chores
  WARM = 300 # Enough calls for a method to be compiled.
  SUM = (0...WARM).sum

  module_function

  def threads(round)
    queue = SizedQueue.new(8)
    producers = Array.new(3) { Thread.new { 20.times { |i| queue << (Thread.current[:item] = "#{round} #{i}") } } }
    taken = Array.new(60) { queue.pop }
    [*producers, Thread.new { sleep }.kill].each(&:join)
    taken.uniq.size == 20
  end

  # Some end, and the others are abandoned part of the way through.
  def fibers(round)
    fibers = Array.new(20) { |i| Fiber.new(storage: { round: round }) { Fiber.yield([i, Fiber[:round]]) } }
    answers = fibers.map(&:resume)
    fibers.first(10).each(&:resume)
    answers.last == [19, round] && (1..).each.next == 1
  end

  def processes(round)
    return true unless (round % 16).zero?

    reader, writer = IO.pipe
    child = fork { exit!(writer.write(round) && classes(round) && threads(round)) }
    writer.close
    reader.read == round.to_s && Process.wait2(child).last.success?
  ensure
    reader&.close
  end

  def evals(round)
    source = "->(n) { [n, #{round}, 'text #{round}'.freeze, /a#{round}/].first }"
    step = binding.eval(source, "eval#{round}.rb") # rubocop:disable Security/Eval
    WARM.times.sum(&step) == SUM
  end

  def syntax_errors(round)
    instance_eval("def broken(#{round}", __FILE__, __LINE__)
    false
  rescue SyntaxError
    true
  end

  def classes(round)
    base = Class.new { include Comparable }
    base.class_eval("def initialize(n) = @n = n\ndef value = @n + OFFSET\nOFFSET = #{round}", __FILE__, __LINE__)
    heir = Class.new(base) { prepend(Module.new { def value = super - self.class::OFFSET }) }
    WARM.times.sum { |i| heir.new(i).value } == SUM && Struct.new(:a, :b).new(1, round).b == round
  end

  def singletons(round)
    objects = Array.new(10) { Object.new.extend(Module.new) }
    objects.each { |object| object.define_singleton_method(:shifted) { |n| n + round } }
    WARM.times.sum { |i| objects[i % 10].shifted(i) - round } == SUM
  end

  def symbols(round)
    table = Array.new(100) { |i| [:"name_#{round}_#{i}", i] }.to_h
    table[:"name_#{round}_7"] == 7 && table.keys.none? { |name| respond_to?(name) }
  end

  def exceptions(round)
    Integer("bad #{round}")
    false
  rescue ArgumentError => e
    e.full_message.include?("bad #{round}")
  end

  def text(round)
    pattern = Regexp.new("(\\w+)-#{round}")
    WARM.times.all? { |i| "a#{i}-#{round}".encode("UTF-16LE").encode("UTF-8").match?(pattern) }
  end

  def weak_references(round)
    map = ObjectSpace::WeakMap.new
    key = "key #{round}".dup
    map[key] = key.object_id
    ObjectSpace.define_finalizer(key, :itself.to_proc)
    map[key] == key.object_id
  end
end

# Resident megabytes over time, a sample for each of twenty equal parts of the run.
class Soak
  SAMPLES = 20
  ALLOWED_GROWTH = 1.1

  def initialize(seconds, share, chores)
    @interval = seconds / SAMPLES
    @share = share
    @chores = chores
    @round = 0
  end

  # The first quarter is left out, since caches are still filling. Peaks are compared, since memory is a sawtooth.
  def level?
    puts "seconds    rounds  peak resident, MB  descriptors  mappings"
    peaks = Array.new(SAMPLES) { |i| sample((i + 1) * @interval) }
    early, late = peaks.each_slice(SAMPLES / 4).map(&:max).values_at(1, 3)
    puts format("The second quarter peaked at %.1f MB and the last at %.1f MB.", early, late)
    late <= early * ALLOWED_GROWTH
  end

  private

  def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
  def cpu_seconds = Process.times.to_a.sum
  def megabytes = File.read("/proc/self/status")[/VmRSS:\s*(\d+)/, 1].to_i / 1024.0

  def sample(seconds)
    finish = now + @interval
    peak = 0
    peak = [peak, paced_rounds].max while now < finish
    puts format("%7d %9d %18.1f %12d %9d", seconds, @round, peak, Dir.children("/proc/self/fd").size,
                File.foreach("/proc/self/maps").count)
    peak
  end

  def paced_rounds
    started = now
    cpu = cpu_seconds
    32.times { run_round }
    sleep [((cpu_seconds - cpu) / @share) - (now - started), 0].max
    megabytes
  end

  def run_round
    @round += 1
    @chores.each { |chore| Chores.public_send(chore, @round) or abort "#{chore} went wrong in round #{@round}" }
  end
end

$stdout.sync = true
chores = ARGV.size > 2 ? ARGV.drop(2) : Chores.singleton_methods.sort
abort "Memory grew." unless Soak.new(Float(ARGV.fetch(0, 1800)), Float(ARGV.fetch(1, 1)), chores).level?
