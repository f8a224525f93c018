# frozen_string_literal: true

require_relative "../support/driver"

# The expected texts are CRuby 4.0's, but for the program's name.
class FailuresTest < Driver
  def test_a_syntax_error_is_underlined_and_nothing_runs
    write("broken.rb", "puts 1\nx = 1)\n")
    result = rutile("broken.rb")
    assert_includes result.stderr, <<~TEXT
      broken.rb:2: syntax errors found (SyntaxError)
        1 | puts 1
      > 2 | x = 1)
          |      ^ unexpected ')', ignoring it
    TEXT
    assert_empty result.stdout
    assert_status 1, result
  end

  def test_a_missing_file
    assert_failure "ruby: No such file or directory -- absent.rb (LoadError)\n", rutile("absent.rb")
  end

  def test_an_uncaught_exception_prints_its_backtrace
    write("fails.rb", "def fail_now = raise(IOError, \"closed\")\n[1].each { fail_now }\n")
    assert_failure <<~TEXT, rutile("fails.rb")
      fails.rb:1:in 'Object#fail_now': closed (IOError)
      \tfrom fails.rb:2:in 'block in <main>'
      \tfrom fails.rb:2:in 'Array#each'
      \tfrom fails.rb:2:in '<main>'
    TEXT
  end

  def test_an_unknown_flag
    assert_failure "ruby: invalid option --frobnicate  (-h will show valid options) (RuntimeError)\n",
                   rutile("--frobnicate")
  end

  private

  def assert_failure(expected, result)
    assert_equal expected, result.stderr.sub(/\A\S*(rutile|ruby): /, "ruby: ")
    assert_empty result.stdout
    assert_status 1, result
  end
end
