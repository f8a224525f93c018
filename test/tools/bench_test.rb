# frozen_string_literal: true

require_relative "../support/driver"

# Rutile beside this Ruby, on tiny programs laid out as ruby-bench's are.
class BenchTest < Driver
  def test_compares_results_and_the_state_left_in_constants
    output = bench(result: "run_benchmark { [0.1 + 0.2, { a: 1..2 }] }",
                   state: "LOG = []; run_benchmark { LOG << LOG.size; nil }").stdout
    assert_match(/^result .* \d+\.\d\dx .* same$/, output)
    assert_match(/^state .* same$/, output)
    assert_match(/^geometric mean +\d+\.\d\dx$/, output)
  end

  def test_says_when_there_is_nothing_to_compare
    output = bench(loop: "run_benchmark { 1_000.times { } }", list: "ALL = [1]; run_benchmark { ALL.each { } }").stdout
    assert_equal 2, output.scan(/ unchecked$/).size
  end

  def test_fails_when_the_engines_disagree
    result = bench(state: "LOG = []; run_benchmark { LOG << defined?(Rutile); nil }")
    assert_status 1, result
    assert_match(/^state .* DIFFERENT$/, result.stdout)
  end

  def test_a_program_that_fails_does_not_stop_the_rest
    result = bench(broken: "raise 'oops'", sound: "run_benchmark { 'text' }")
    assert_status 1, result
    assert_match(/^broken +FAILED: .*oops.*\nsound .* same$/, result.stdout)
  end

  def test_an_unknown_benchmark_is_named
    assert_equal "tools/bench: no benchmark called absent\n", tool("bench", "absent").stderr
  end

  private

  def bench(**programs)
    programs.each { |name, text| write("benchmarks/#{name}.rb", "require 'harness'\n#{text}\n") }
    tool("bench", "--rutile=#{RUTILE}", "--ruby=#{RbConfig.ruby}", "--ruby-bench=.", "--rounds=2",
         *programs.keys.map(&:to_s))
  end
end
