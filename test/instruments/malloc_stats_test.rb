# frozen_string_literal: true

require_relative "../support/driver"

# The tables of --malloc-stats that are about malloc itself.
class MallocStatsTest < Driver
  # An IO that has written has one buffer, which lasts until it is collected.
  PRELUDE = <<~RUBY
    def writer = File.open("/dev/null", "w").tap { it.write("a") }
    def row(table, key, value) = Rutile::MallocStats.send(table).find { it[key] === value }
    writer.close
    %i[by_file by_size].each { row(it, :count, 0) }
    Rutile::MallocStats.reset
  RUBY

  def run_with_stats(program) = rutile("--malloc-stats=report.txt", "-e", PRELUDE + program)

  def test_blocks_are_counted_by_file_and_by_size
    assert_prints "[7, 4]\n[7, 57344, 4, 32768]\n", run_with_stats(<<~RUBY)
      kept = Array.new(7) { writer }
      3.times { kept[it].close }
      file, size = row(:by_file, :file, "src/core/io/stream.c"), row(:by_size, :size, 8192)
      p file.values_at(:bytes, :live_bytes).map { it / 8192 }, size.values_at(:count, :bytes, :live_count, :live_bytes)
    RUBY
  end

  # Amounts are in tens of buffers, rounded down, which leaves out the small blocks of other files.
  def test_blocks_are_counted_by_the_collections_that_they_survive
    assert_prints "[[2..3, 3, 0], [4..7, 7, 7]]", run_with_stats(<<~RUBY)
      kept = Array.new(100) { writer }
      2.times { GC.start }
      30.times { kept[it].close }
      3.times { GC.start }
      rows = Rutile::MallocStats.by_age.map { [it[:age], it[:bytes] / 81_920, it[:live_bytes] / 81_920] }
      print rows.select { |age, tens| age.begin > 0 && tens > 0 }
    RUBY
  end

  def test_libraries_are_counted_too
    assert_prints "[true, true, true]", run_with_stats(<<~RUBY)
      eval "1 + 1"
      (7**100_000).pow(3, 11**50_000 + 1).gcd(13**9000)
      3000.times { "abc def".match?(/(\\w+) (d|e)+/) }
      files = Rutile::MallocStats.by_file.map { it[:file] }
      print [%r{\\Aprism/src/}, /\\AGMP\\z/, /\\APCRE2\\z/].map { files.any?(it) }
    RUBY
  end

  def test_the_three_tables_have_the_same_total_with_threads_and_the_jit
    program = "Array.new(4) { Thread.new { 50.times { |i| eval \"def m\#{i} = 1; 500.times { m\#{i} }\" } } }.each(&:join)"
    assert_prints "", rutile("--malloc-stats=report.txt", "-W0", "-e", program)
    totals = File.readlines(path("report.txt")).grep(/ total$/)
    assert_equal [4, 1], [totals.size, totals.first(3).uniq.size]
  end

  def test_reading_without_the_flag_raises
    result = rutile("-e", "print Rutile::MallocStats.enabled?; Rutile::MallocStats.by_line")
    assert_equal "false", result.stdout
    assert_match(/start Rutile with --malloc-stats \(RuntimeError\)/, result.stderr)
  end
end
