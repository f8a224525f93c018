# frozen_string_literal: true

require "json"
require_relative "../support/driver"

# --debug-counters and Rutile::Counters, on programs whose counts are known.
class DebugCountersTest < Driver
  EAGER = %w[--jit-call-threshold=20 --jit-wait].freeze
  SHAPES = <<~RUBY
    shapes = Array.new(6) { |i| Class.new { define_method(:initialize) { instance_variable_set(:"@v\#{i}", 0) } }.new }
  RUBY

  # The counts of `body`, which a `while` loop runs 100 times.
  def counts(body, setup: "", flags: %w[--disable-jit])
    result = rutile("--disable-gems", "--debug-counters=report.txt", *flags, "-e", <<~RUBY)
      #{setup}
      counts = Rutile::Counters.measure { i = 0; while i < 100; #{body}; i += 1; end }
      print counts.inspect.gsub("=>", ":")
    RUBY
    assert_status 0, result
    JSON.parse(result.stdout)
  end

  def assert_counts(expected, family, counts)
    assert_equal(expected, expected.to_h { |name, _| [name, counts.fetch("#{family}.#{name}")] })
  end

  def test_frames_are_counted_by_kind_and_in_total
    setup = "def twice = (yield; yield); File.write('empty.rb', '')"
    assert_counts({ total: 401, method: 100, block: 201, native: 100 }, :frames, counts("twice { 1 }; i.hash", setup: setup))
    assert_counts({ class: 100, eval: 100, file: 100 }, :frames, counts("eval 'class A; end'; load './empty.rb'", setup: setup))
  end

  def test_a_loop_back_to_the_first_instruction_pushes_no_frame
    setup = "def spin(n) = (begin; n -= 1; end while n > 0)"
    assert_counts({ method: 100 }, :frames, counts("spin(5)", setup: setup))
  end

  def test_tracing_and_counting_do_not_disturb_each_other
    setup = "def one = 1; $calls = 0; trace = TracePoint.new(:call) { $calls += 1 }"
    assert_counts({ method: 100 }, :frames, counts("trace.enable; one; trace.disable; raise if $calls != i + 1", setup: setup))
  end

  def test_a_call_site_misses_once_for_each_class
    assert_counts({ hits: 99, misses: 1, megamorphic: 0, searches: 1 }, :method_cache, counts("one", setup: "def one = 1"))
    assert_counts({ hits: 97, misses: 3, megamorphic: 0 }, :method_cache, counts("shapes[i % 3].itself", setup: SHAPES))
  end

  def test_a_site_with_too_many_classes_keeps_missing
    assert_counts({ hits: 76, misses: 24, megamorphic: 20, searches: 5 }, :method_cache,
                  counts("shapes[i % 5].itself", setup: SHAPES))
  end

  def test_super_operators_and_symbol_blocks_are_calls_too
    setup = "class A; def +(x) = x; end; class B < A; def +(x) = super; end; def give = yield(1); b = B.new"
    assert_counts({ hits: 198, misses: 2 }, :method_cache, counts("b + 1", setup: setup))
    assert_counts({ hits: 198, misses: 2 }, :method_cache, counts("give(&:hash)", setup: setup))
  end

  def test_a_constant_misses_again_when_it_changes
    assert_counts({ hits: 297, misses: 3 }, :constant_cache, counts("x = [K, Float::NAN]", setup: "K = 1"))
    setup = "K = 1; $VERBOSE = nil; object = Object"
    assert_counts({ hits: 90, misses: 10 }, :constant_cache,
                  counts("x = K; object.const_set(:K, i) if i % 10 == 9", setup: setup))
  end

  def test_instance_variables_miss_when_the_shape_changes
    setup = "#{SHAPES}; class Object; attr_accessor :v0; def read = @v0; end"
    assert_counts({ hits: 297, misses: 3 }, :ivar_cache, counts("o = shapes[0]; o.read; o.v0 = o.v0", setup: setup))
    assert_counts({ hits: 0, misses: 100 }, :ivar_cache, counts("shapes[i % 2].read", setup: setup))
  end

  def test_compiled_code_counts_the_same_hits_and_no_frames_for_what_it_inlines
    setup = "K = 1; def read = @v; def write = @v = K; def work = (write; read); 1000.times { work }"
    interpreted, compiled = [%w[--disable-jit], EAGER].map { |flags| counts("work", setup: setup, flags: flags) }
    [interpreted, compiled].each do |counted|
      assert_equal [299, 200, 100], counted.values_at("method_cache.hits", "ivar_cache.hits", "constant_cache.hits")
    end
    assert_counts({ method: 300, compiled: 0 }, :frames, interpreted)
    assert_counts({ method: 0, rebuilt: 0 }, :frames, compiled)
    assert_includes 1..100, compiled["frames.compiled"]
  end

  def test_an_exit_rebuilds_each_inlined_frame
    assert_prints "[1, 2]", rutile("--debug-counters=report.txt", *EAGER, "-e", <<~RUBY)
      def inner(n) = n + 1
      def outer(n) = inner(n)
      1000.times { outer(it) }
      print Rutile::Counters.measure { outer(1.5) }.values_at("frames.compiled", "frames.rebuilt")
    RUBY
  end

  def test_objects_are_counted_by_type_in_both_tiers
    body = "$kept = [Object.new, {}, (i..i), proc {}, 'a'.dup, 1e300 * (i + 1), i + (1 << 62) - 1]"
    [%w[--disable-jit], EAGER].each do |flags|
      assert_counts({ object: 100, hash: 100, range: 100, proc: 100, array: 100 }, :allocated, counts(body, flags: flags))
    end
    assert_counts({ float: 100, string: 200 }, :allocated, counts(body))
  end

  def test_objects_are_counted_by_whether_they_are_inline
    setup = "text = 'a'.freeze"
    assert_counts({ string: 100, not_inline: 0 }, :allocated, counts("text + text", setup: setup))
    counted = counts("text * 1000; Array.new(100)", setup: setup)
    assert_counts({ not_inline: 200, inline: counted["allocated.total"] - 200 }, :allocated, counted)
  end

  def test_the_totals_agree_with_the_collectors_own
    assert_prints "true", rutile("--debug-counters=report.txt", "-e", <<~RUBY)
      def totals = [GC.stat(:total_allocated_objects) - Rutile::Counters["allocated.total".freeze],
                    GC.stat(:total_freed_objects) - Rutile::Counters["freed.total".freeze]]
      totals
      before = totals
      200_000.times { |i| $last = [i.to_s, { i => i }] }
      GC.start
      print totals == before && Rutile::Counters["freed.hash"].between?(199_990, 200_010)
    RUBY
  end

  def test_collections_are_counted_by_kind_and_reason
    assert_counts({ total: 11, minor: 10, major: 1, for_request: 11, for_allocation: 0 }, :collections,
                  counts("GC.start(full_mark: false) if i < 10; GC.start if i == 99"))
    { for_allocation: "'a' * 100_000", for_outside_growth: "10.times { Fiber.new { Fiber.yield }.resume }",
      for_stress: "GC.stress = true; Object.new; GC.stress = false" }.each do |reason, body|
      counted = counts(body)
      assert_operator counted["collections.#{reason}"], :>, 0
      assert_equal counted["collections.total"], counted["collections.#{reason}"]
    end
  end

  def test_an_old_object_takes_the_barrier_once_between_collections
    setup = "old = Array.new(10) { [nil] }; large = Array.new(100_000); young = Object.new; GC.start"
    assert_counts({ total: 110, object: 10, card: 100 }, :barriers,
                  counts("old[i % 10][0] = young; large[i] = young", setup: setup))
  end

  def test_threads_lose_no_counts
    assert_counts({ range: 10_000 }, :allocated,
                  counts("Array.new(4) { Thread.new { 25.times { $last = (it..it); Thread.pass } } }.each(&:join)"))
  end

  def test_a_reset_applies_to_the_report_but_not_to_a_measurement
    result = rutile("--debug-counters", "-e", <<~RUBY)
      print Rutile::Counters.measure { 3.times { $last = {} }; Rutile::Counters.reset; $last = (1..$$) }["allocated.hash"]
    RUBY
    assert_equal "3", result.stdout
    assert_match(/^allocated\.range +1  Ranges$/, result.stderr)
    assert_match(/^allocated\.hash +1  /, result.stderr)
  end

  def test_an_unknown_name_raises
    assert_match(/no such counter: "frames" \(KeyError\)/, rutile("--debug-counters", "-e", "Rutile::Counters['frames']").stderr)
  end

  def test_reading_without_the_flag_raises
    result = rutile("-e", "print Rutile::Counters.enabled?; Rutile::Counters.to_h")
    assert_equal "false", result.stdout
    assert_match(/start Rutile with --debug-counters \(RuntimeError\)/, result.stderr)
  end
end
