# frozen_string_literal: true

require_relative "../support/report_driver"

# Each fixture has one slow spot, marked `# slow`, and the first finding is to name it.
class FindingsTest < ReportDriver
  def assert_finds(name, cause, words, *flags)
    needs_native_back_end unless cause == "c_method" # The other does not tell the lines of a unit apart.
    data = data_of(RUTILE, *flags, "#{FIXTURES}/#{name}.rb")
    line = File.readlines("#{FIXTURES}/#{name}.rb").index { |text| text.include?("# slow") } + 1
    first = data["findings"].first
    assert_equal [cause, ["#{name}.rb", line]], [first["cause"], place_in(data, first["place"])]
    assert_includes first.values_at("title", "why").join, words
    assert_operator data["findings"].sum { |finding| finding["time"] }, :<=, data["run"]["sampled"] + 1
  end

  def test_a_megamorphic_call = assert_finds("megamorphic", "megamorphic", "The call of area meets too many classes")
  def test_a_guard_that_keeps_failing = assert_finds("failing_guard", "guard", "an integer overflowed")
  def test_an_allocation_in_a_loop = assert_finds("allocation", "allocation", "objects of class Point")
  def test_a_c_method = assert_finds("c_method", "c_method", "Array#index")
  def test_a_method_that_keeps_changing = assert_finds("invalidation", "invalidation", "the method rate")

  def test_a_method_over_the_inlining_budget
    assert_finds "over_budget", "refusal", "Object#price is hot, but over the inlining budget"
  end

  def test_without_the_jit
    data = data_of(RUTILE, "--disable-jit", "#{FIXTURES}/over_budget.rb")
    assert_equal "interpreted", data["findings"].first["cause"]
    assert_equal 0, data["run"]["tiers"].first
  end

  def test_through_the_c_compiler
    assert_finds "c_method", "c_method", "Array#index", "--jit-cc", "--jit-wait"
    assert data["run"]["throughC"]
  end

  def test_waiting_is_told_apart
    data = data_of(write("idle.rb", "Thread.new { sleep }\nsleep 0.1\n"))
    name, place, microseconds = data["waits"]["rows"].first
    assert_equal ["Kernel#sleep", ["idle.rb", 2]], [name, place_in(data, place)]
    assert_operator microseconds, :>, 50_000
  end

  def test_allocations_of_one_size_are_told_apart
    data = data_of(write("pair.rb", WORK + <<~RUBY))
      A, B = Struct.new(:x), Struct.new(:x)
      def make(count) = count.times do
        $a = A.new(it)
        $b = B.new(it)
      end
      made = 0
      until_sampled(0.6) { made += make(10_000) }
      File.write("made", made)
    RUBY
    sites = data["allocations"]["sites"].first(2).sort
    assert_equal([[4, ["A"]], [5, ["B"]]], sites.map { |place, _, _, classes| [place.last, classes] })
    sites.each { |site| assert_in_delta 1, site[2].fdiv(Integer(File.read(path("made")))), 0.25 }
  end

  def test_exact_counts
    data = data_of("--exact", write("count.rb", "100_000.times { $a = [it] }\n"))
    place, _, count, = data["allocations"]["sites"].first
    assert_equal ["count.rb", 1], place_in(data, place)
    assert_includes 100_000..100_100, count
    assert data["run"]["exact"]
  end
end
