# frozen_string_literal: true

require_relative "../support/driver"

# The engine is a stand-in that runs each "program" as shell, so that the runner alone is on trial.
class TestRunnerTest < Driver
  def test_counts_passes_and_shows_the_first_difference
    program("right", "echo one", "one\n")
    program("wrong", "echo one; echo three", "one\ntwo\n")
    result = run_tests
    assert_status 1, result
    assert_includes result.stdout, "standard output differs from line 2\n  - two\n  + three\n"
    assert_equal "1 passed, 1 failed\n", result.stdout.lines.last
  end

  def test_a_crash_a_hang_or_noise_on_standard_error_fails
    program("crash", "kill -KILL $$", "")
    program("hang", "sleep 30", "")
    program("noise", "echo oops >&2", "")
    output = run_tests("--timeout=1").stdout
    ["was killed by SIGKILL", "timed out", "standard error differs", "0 passed, 3 failed"].each do |text|
      assert_includes output, text
    end
  end

  def test_directives
    program("all", "# test: flags -a 'b c'\n# test: status 3\n# test: stderr oops\n# test: long 7\n" \
                   'printf "%s\n" "$@"; echo oops >&2; exit 3', "--gc-verify\n--gc-stress=7\n-a\nb c\nall.rb\n")
    assert_status 0, run_tests("--modes=gc-stress")
  end

  def test_an_unknown_directive_is_an_error
    program("typo", "# test: lnog", "")
    assert_includes run_tests.stderr, "unknown directive `lnog`"
  end

  def test_a_test_without_its_expectation_fails_unless_it_is_a_fixture
    write("suite/forgotten.rb", "")
    write("suite/fixtures/library.rb", "")
    assert_equal "0 passed, 1 failed\n", run_tests.stdout.lines.last
  end

  def test_only_slow_modes_are_sampled
    ("a".."t").each { |name| program(name, "", "") }
    output = run_tests("--modes=interpreter,sanitize", "--sample=4").stdout
    assert_includes output, "interpreter: 20 of 20\n"
    assert_includes 1..10, output[/^sanitize: \d+ of (\d+)/, 1].to_i
  end

  def test_a_test_that_cannot_be_emulated_is_skipped_only_there
    program("odd", "# test: not-emulated it is odd", "")
    assert_equal <<~TEXT, run_tests("--modes=default,arm64").stdout
      default: 1 of 1
      skipped suite/odd.rb (arm64): it is odd
      arm64: 0 of 0, and 1 skipped
      1 skipped
      1 passed, 0 failed
    TEXT
  end

  def test_skipped_cases_are_not_counted_as_passed
    { some: "def test_b = pass", all: "" }.each do |name, rest|
      write("suite/#{name}_test.rb",
            "require 'minitest/autorun'\nclass T < Minitest::Test\ndef test_a = skip('no')\n#{rest}\nend\n")
    end
    output = run_tests.stdout
    assert_includes output, "skipped suite/all_test.rb (default): test_a: no\n"
    assert_includes output, "2 skipped\n1 passed, 0 failed\n"
  end

  def test_running_nothing_is_a_failure
    FileUtils.mkdir(path("suite"))
    assert_status 1, run_tests
  end

  private

  def program(name, script, expected)
    write("suite/#{name}.rb", script)
    write("suite/#{name}.out", expected)
  end

  def run_tests(*options)
    engine = write("engine", "#!/bin/sh\nfor last; do :; done\n. ./$last\n", mode: 0o755)
    tool("test", "--rutile=#{engine}", "--modes=default", *options, "suite")
  end
end
