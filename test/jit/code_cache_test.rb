# frozen_string_literal: true

require "json"
require_relative "../support/driver"

# --jit-mem-size: compiled code stays within it, and cold and dead code make way for hot code.
class CodeCacheTest < Driver
  PRELUDE = <<~'RUBY'
    def used = Rutile::JIT.stats.then { it["bytes.code"] + it["bytes.tables"] - it["bytes.freed"] }
    def warm(callee, calls = 5) = (n = 0; callee.call(1) while (n += 1) <= calls; callee)
    def define(name, steps = 100) = method(eval("def #{name}(n) = (#{"n = n.gcd(n + 1) + n; " * steps}n)"))
    def fill(count) = Array.new(count) { warm(define("cold#{it}")).tap { raise "#{used} bytes" if used > 2**20 } }
  RUBY

  def events_of(text, expected = "")
    not_emulated "filling a megabyte through the C compiler takes too long"
    program = write("cache.rb", PRELUDE + text)
    assert_prints expected, rutile("--jit-call-threshold=5", "--jit-wait", "--jit-mem-size=1", "--jit-log=log.jsonl", program)
    File.foreach(path("log.jsonl")).grep(/"name":/).map { |line| JSON.parse(line).values_at("name", "event") }
  end

  def history(events, name) = events.select { |subject, _| subject == "Object##{name}" }.map(&:last)

  def test_cold_code_makes_way_and_is_compiled_again_if_it_warms_up
    events = events_of("cold = fill(400); warm(cold.first, 5000); p cold.map { it.call(1) }.uniq, used <= 2**20", "[101]\ntrue\n")
    assert_equal %w[compiled.entry unloaded compiled.entry], history(events, "cold0")
  end

  def test_hot_code_stays
    events = events_of("hot = warm(define(:hot)); 400.times { warm(define(\"cold\#{it}\")); hot.call(1) }")
    assert_equal [%w[compiled.entry], %w[compiled.entry unloaded]], [history(events, "hot"), history(events, "cold0")]
  end

  def test_a_large_hot_method_gets_into_a_cache_that_is_nearly_full
    events = events_of(<<~'RUBY')
      n = 0
      warm(define("cold#{n += 1}")) while used < 2**20 * 0.9
      warm(define(:large, 2000), 3000)
    RUBY
    assert_equal "compiled.entry", history(events, "large").last
  end

  def test_dead_code_is_freed
    events_of("20.times { warm(define(:again)) }; peak = used; define(:again); GC.start; p used < peak / 4", "true\n")
  end

  def test_a_frame_outlives_the_unloading_of_its_code
    events = events_of(<<~RUBY, "[2.5, 2.5]\n")
      def waits(n) = (half = n * 0.5; Fiber.yield if $waits != 0; half + 2)
      $waits = 0
      fibers = Array.new(20) { |n| $waits = n % 2; Fiber.new(&method(:waits)).tap { it.resume(1) } }.select(&:alive?)
      fill(400)
      GC.start
      p fibers.last(2).map(&:resume)
    RUBY
    assert_equal "unloaded", history(events, "waits").last
  end
end
