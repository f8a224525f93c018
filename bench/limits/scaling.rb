# frozen_string_literal: true

# Makes N and then ten times N of each kind of thing, each in a child process, and fails if CPU time or memory grows out
# of proportion. docs/limits.md describes the method.
#
#   rutile bench/limits/scaling.rb [KIND...]

# Each method makes `count` things, uses them while all are alive, and gives them back.
module Kinds
  COUNTS = { objects: 300_000, hash_keys: 200_000, symbols: 100_000, method_definitions: 20_000, hot_methods: 1000,
             constant_definitions: 30_000, subclasses: 10_000, includers: 10_000, singletons: 10_000,
             variables: 20_000, shapes: 10_000, globals: 20_000, finalizers: 20_000, large_strings: 1000,
             threads: 500, fibers: 2500 }.freeze

  module_function

  def objects(count) = Array.new(count) { |i| [Object.new, i.to_s] }
  def hash_keys(count) = count.times.to_h { |i| ["key #{i}", i] }.tap { |table| table.each_key { |key| table[key] } }
  def symbols(count) = Array.new(count) { |i| :"name_#{i}" }.each { |symbol| symbol.to_s.to_sym }
  def large_strings(count) = Array.new(count) { "x" * 40_000 }
  def finalizers(count) = Array.new(count) { Object.new.tap { |it| ObjectSpace.define_finalizer(it, :abs.to_proc) } }
  def globals(count) = count.times { |i| instance_eval("$global_#{i} = #{i}", __FILE__, __LINE__) }

  def method_definitions(count, calls: 1)
    object = Class.new.new
    count.times do |i|
      object.class.class_eval("def m#{i}(n) = n.succ + #{i}", __FILE__, __LINE__)
      calls.times { object.send(:"m#{i}", 2) }
    end
    object
  end

  def hot_methods(count) = method_definitions(count, calls: 2000)

  def constant_definitions(count)
    holder = Module.new
    count.times { |i| holder.module_eval("C#{i} = #{i}; C#{i}", __FILE__, __LINE__) }
    holder
  end

  def subclasses(count)
    base = Class.new { def value = 1 }
    Array.new(count) { Class.new(base) { def value = super + 1 }.new.tap(&:value) }
  end

  def includers(count)
    shared = Module.new { def value = 1 }
    Array.new(count) { Class.new.include(shared, Module.new).new.tap(&:value) }
  end

  def singletons(count) = Array.new(count) { |i| Object.new.tap { |it| it.define_singleton_method(:n) { i } }.tap(&:n) }

  def variables(count)
    object = Object.new
    count.times { |i| object.instance_variable_set(:"@v#{i}", i) }
    object.instance_variables.each { |name| object.instance_variable_get(name) }
    object
  end

  def shapes(count) = Array.new(count) { |i| Object.new.tap { |it| it.instance_variable_set(:"@v#{i}", i) } }

  def threads(count)
    started = Queue.new
    gate = Queue.new
    threads = Array.new(count) { Thread.new { (started << 1) && gate.pop && Array.new(300, &:to_s).size } }
    count.times { started.pop }
    count.times { gate << 1 }
    threads.each(&:join)
  end

  def fibers(count)
    fibers = Array.new(count) { Fiber.new { loop { Fiber.yield(Array.new(10, &:to_s)) } } }
    10.times { fibers.each(&:resume) }
  end
end

FACTOR = 10
# Caches, and tables that double, make even linear work cost somewhat more than ten times as much. Quadratic work costs
# a hundred times as much.
ALLOWED = 25
RUNS = 3

def cpu_seconds = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
def peak_megabytes = File.read("/proc/self/status")[/VmHWM:\s*(\d+)/, 1].to_i / 1024.0

def cost_here(kind, count)
  before = [cpu_seconds, peak_megabytes]
  Kinds.public_send(kind, count).tap { GC.start }
  [cpu_seconds, peak_megabytes].zip(before).map { |late, early| late - early }
end

def cost_in_child(kind, count)
  text = IO.popen("-") { |child| child ? child.read : puts(cost_here(kind, count)) }
  abort "#{count} #{kind} failed" unless Process.last_status.success?
  text.split.map(&:to_f)
end

def least_cost(kind, count) = Array.new(RUNS) { cost_in_child(kind, count) }.transpose.map(&:min)

def in_proportion?(kind)
  count = Kinds::COUNTS.fetch(kind)
  times, sizes = [count, count * FACTOR].map { |n| least_cost(kind, n) }.transpose.map { |a, b| [a, b, b / a] }
  puts format("%-21s %7d %8.3f %8.3f %6.1f %8.1f %8.1f %6.1f", kind, count, *times, *sizes)
  [times.last, sizes.last].max <= ALLOWED
end

$stdout.sync = true
puts "kind                        N    CPU s   at 10N  ratio       MB   at 10N  ratio"
failures = (ARGV.empty? ? Kinds::COUNTS.keys : ARGV.map(&:to_sym)).reject { |kind| in_proportion?(kind) }
abort "Out of proportion: #{failures.join(", ")}" unless failures.empty?
