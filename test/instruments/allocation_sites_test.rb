# frozen_string_literal: true

require "csv"
require_relative "../support/driver"

# The lines of Ruby that --malloc-stats charges with the collected heap's allocations.
class AllocationSitesTest < Driver
  INLINED = <<~RUBY
    class Point; end
    def point = Point.new
    def pair(n) = [point, n]
    def huge(n) = n * 1e300
    def label(n) = n.to_s
    def work(n)
      $kept = pair(n)
      $kept = huge(n)
      $kept = label(n)
    end
    1.upto(1000) { work(it) }
  RUBY
  EXPECTED = { [2, "object"] => 1000, [3, "array"] => 1000, [4, "float"] => 1000, [5, "string"] => 1000 }.freeze

  def sites(program, *flags)
    write("program.rb", program)
    assert_prints "", rutile("--malloc-stats=report.csv", *flags, "program.rb")
    CSV.read(path("report.csv"), headers: true, encoding: "UTF-8").select { |row| row["by"] == "line" }
  end

  def frequent(rows)
    rows.select { |row| row["count"].to_i >= 500 }.to_h { |row| [[row["line"].to_i, row["type"]], row["count"].to_i] }
  end

  def test_interpreted_lines = assert_equal(EXPECTED, frequent(sites(INLINED, "--disable-jit")))
  def test_inlined_lines = assert_equal(EXPECTED, frequent(sites(INLINED, "--jit-call-threshold=20", "--jit-wait")))

  def test_the_core_library_is_charged_to_its_caller_with_the_rounded_size
    rows = sites("\n\n$kept = (1..1000).each_slice(1).to_a\n$kept = Array.new(500) { 'a'.freeze * 1000 }", "--jit-wait")
    assert_operator frequent(rows).fetch([3, "array"]), :>=, 1000
    payloads = rows.find { |row| row.values_at("line", "type") == %w[4 payload] }
    assert_in_delta 500 * 1024, payloads["bytes"].to_i, 16 * 1024
  end

  def test_a_files_name_stays_text_in_csv
    names = ["=1+1", "+1", "-1", "@a", "\tb", " =c", "say \"hi\", twice", "two\nlines", "é\xFF\e"]
    rows = sites("#{names.inspect}.each { eval '600.times { $kept = {} }', nil, it }", "--disable-jit")
    assert_equal ["'=1+1", "'+1", "'-1", "'@a", "'\tb", "' =c", *names[6, 2], 'é\xFF\u001B'].sort,
                 rows.select { |row| row.values_at("type", "count") == %w[hash 600] }.map { |row| row["file"] }.sort
  end

  def test_a_files_name_stays_on_its_line_in_text
    result = rutile("--malloc-stats", "-e", 'eval "600.times { $kept = {} }", nil, "two\nlines\xFF", 7')
    assert_match(/^ +600 +\d+ +[\d.]+%  hash +two\\nlines\\xFF:7$/, result.stderr)
  end

  def test_text_sums_the_rows_that_it_leaves_out
    report = rutile("--malloc-stats", "-e", "respond_to?(:exit!); Rutile::MallocStats.reset\n#{"$kept = {}\n" * 40}exit!").stderr
    assert_match(/^ +10 +\d+ +25\.0% +10 more\n +40 +\d+ 100\.0% +total\n\z/, report)
  end
end
