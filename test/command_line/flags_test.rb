# frozen_string_literal: true

require_relative "../support/driver"

class FlagsTest < Driver
  def test_lines_of_code_are_joined_and_arguments_follow
    assert_prints "[\"-e\", 2, [\"-x\", \"y\"]]\n", rutile("-e", "a = 1", "-ep [$0, __LINE__, ARGV]", "--", "-x", "y")
  end

  def test_flags_after_the_script_are_its_arguments
    write("show.rb", "p [$0, ARGV]")
    assert_prints "[\"show.rb\", [\"-v\"]]\n", rutile("show.rb", "-v")
  end

  def test_the_program_may_come_from_standard_input
    write("input", "p [$0, ARGV, DATA.read]\n__END__\nrest")
    assert_prints "[\"-\", [\"a\"], \"rest\"]\n", shell('"$0" - a < input')
  end

  def test_the_load_path_has_flags_then_rubyopt_then_rubylib
    write("a/greeting.rb", "print 'hello '")
    result = command(RUTILE, "-Ia:b", "-r", "greeting", "-e", "print $:.first(4).map { File.basename(it) }.join",
                     env: { "RUBYOPT" => "-I c", "RUBYLIB" => "d" })
    assert_prints "hello abcd", result
  end

  def test_warning_levels
    { [] => "false false", ["-w"] => "true true", ["-W0"] => "nil false", ["-W:deprecated"] => "false true" }
      .each do |flags, expected|
      assert_prints expected, rutile(*flags, "-e", "print $VERBOSE.inspect, ' ', Warning[:deprecated]")
    end
  end

  def test_checking_the_syntax_runs_nothing
    assert_prints "Syntax OK\n", rutile("-ce", "puts 1")
    assert_status 1, rutile("-ce", "def")
  end

  def test_version_and_help
    assert_prints rutile("-e", "puts RUBY_DESCRIPTION").stdout, rutile("-v")
    assert_includes rutile("--help").stdout, "--gc-stress"
  end

  def test_flags_for_other_jits_and_for_gems_are_accepted
    assert_prints "1", rutile("--yjit", "--zjit", "--disable-gems", "--disable=jit,rubyopt", "-e", "print 1")
  end

  def test_a_seed_varies_the_intervals_between_collections_reproducibly
    program = "p Array.new(20) { GC.count.then { |count| (1..).find { Object.new && GC.count > count } } }"
    first, again, other = [1, 1, 2].map do |seed|
      rutile("--disable-jit", "--gc-stress=50", "--gc-stress-seed=#{seed}", "-e", program).stdout.scan(/\d+/)
    end
    assert_operator first.uniq.size, :>, 10
    assert_equal first, again
    refute_equal first, other
  end

  def test_bad_values_are_refused
    %w[--jit-call-threshold=0 --jit-call-threshold=1x --gc-stress=-1 --jit-dump=nothing --jit-disable=all,no]
      .each { |flag| assert_refused(/invalid value for #{flag[/[^=]*/]}:/, rutile(flag, "-e", "print 1")) }
  end

  def test_flags_that_are_not_built_say_so
    assert_refused(/-y is not implemented/, rutile("-ye", "print 1"))
  end

  def test_rubyopt_cannot_supply_code
    assert_refused(/invalid switch in RUBYOPT: -e/, command(RUTILE, "-e", "print 1", env: { "RUBYOPT" => "-e2" }))
  end

  def test_output_that_cannot_be_written_is_a_failure
    assert_refused(/could not write to <STDOUT>: No space left on device/, shell('"$0" -e "puts 1" > /dev/full'))
  end

  def test_a_file_does_not_take_the_place_of_a_closed_standard_output
    shell(%("$0" -e 'file = File.new("log", "w"); puts 1; STDOUT.flush' >&-))
    assert_empty File.read(path("log"))
  end

  def test_a_pipeline_that_stops_reading_ends_the_program_quietly
    assert_prints "1\n", shell('"$0" -e "loop { puts 1 }" | head -n 1')
  end

  def test_an_uncaught_interrupt_ends_the_program_by_its_signal
    result = rutile("-e", "at_exit { print $!.class }; Process.kill(:INT, $$); sleep")
    assert_equal ["Interrupt", Signal.list["INT"]], [result.stdout, result.status.termsig]
  end

  private

  def shell(line) = command("sh", "-c", line, RUTILE)

  def assert_refused(message, result)
    assert_match message, result.stderr
    assert_empty result.stdout
    assert_status 1, result
  end
end
