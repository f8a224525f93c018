# frozen_string_literal: true

require_relative "../support/driver"

# The collector's controls whose effects depend on this heap's policy.
class CollectorTest < Driver
  GARBAGE = "300_000.times { |i| $last = [i, i, i] }"
  GROWTH = "kept = Array.new(1_500_000) { |i| [i] }"
  FIBERS = "kept = Array.new(100) { Fiber.new { Fiber.yield }.tap(&:resume) }"
  REASONS = "print GC::Profiler.raw_data.map { it[:GC_FLAGS].values_at(:gc_by, :major_by) }.uniq.inspect"

  def count(key, program, env = {})
    Integer(command(RUTILE, "-e", "#{program}; print GC.stat(:#{key})", env: env).stdout)
  end

  def reasons(program, env = {})
    command(RUTILE, "-e", "GC::Profiler.enable; #{program}; #{REASONS}", env: env).stdout
  end

  def test_allocation_brings_minor_collections_and_survival_major_ones
    assert_equal "[[:newobj, nil]]", reasons(GARBAGE)
    assert_includes reasons(GROWTH), "[:newobj, :oldgen]"
  end

  def test_memory_outside_the_heap_brings_collections
    assert_equal "[]", reasons(FIBERS)
    young = { "RUBY_GC_MALLOC_LIMIT" => "200000" }
    assert_equal "[[:malloc, nil]]", reasons(FIBERS, young)
    assert_includes reasons(FIBERS, young.merge("RUBY_GC_OLDMALLOC_LIMIT" => "1000000")), "[:malloc, :oldmalloc]"
  end

  def test_slots_put_collections_off
    assert_equal 0, count(:count, GARBAGE, "RUBY_GC_HEAP_0_INIT_SLOTS" => "1000000")
    assert_equal 0, count(:count, GARBAGE, "RUBY_GC_HEAP_FREE_SLOTS" => "1000000")
    assert_operator count(:count, GARBAGE, "RUBY_GC_HEAP_FREE_SLOTS" => "1000000 or so"), :>, 0
  end

  def test_the_old_generations_factor_spaces_major_collections
    assert_operator count(:major_gc_count, GROWTH, "RUBY_GC_HEAP_OLDOBJECT_LIMIT_FACTOR" => "20"), :<,
                    count(:major_gc_count, GROWTH)
  end

  def test_major_collections_can_be_left_to_the_program
    assert_equal 1, count(:major_gc_count, "GC.config(rgengc_allow_full_mark: false); #{GROWTH}; GC.start")
  end

  def test_compaction_is_denied
    assert_prints "false", rutile("-e", "print GC.respond_to?(:compact)")
    assert_includes rutile("-e", "GC.compact").stderr, "compact() function is unimplemented"
  end

  def test_emptying_every_listed_container_leaves_the_engine_whole
    program = <<~RUBY
      point = Struct.new(:x).new(1)
      require "rbconfig"
      ObjectSpace.each_object(Array).to_a.each { it.fill(0) unless it.frozen? }
      ObjectSpace.each_object(Hash) { |hash| hash.transform_values! { 0 } unless hash.frozen? }
      print point.inspect, Set[1].inspect
    RUBY
    assert_prints "#<struct x=1>Set[1]", rutile("-e", program)
  end
end
