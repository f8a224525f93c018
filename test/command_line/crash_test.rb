# frozen_string_literal: true

require_relative "../support/driver"

# A fault is reported before it kills the process.
class CrashTest < Driver
  PROGRAM = <<~RUBY
    def fall(signal) = Process.kill(signal, Process.pid)
    def climb(signal) = [1].each { fall(signal) }
    Process.setrlimit(:CORE, 0)
    turns = 0
    climb(0) while (turns += 1) < 300
    climb(Integer(ARGV[0], exception: false) || ARGV[0])
  RUBY

  def test_it_gives_both_backtraces_and_dies_by_the_signal
    %w[SEGV BUS ILL ABRT].each do |signal|
      result = rutile("--disable-jit", write("fall.rb", PROGRAM), signal)
      assert_equal Signal.list.fetch(signal), result.status.termsig
      assert_match(/\Arutile: \[BUG\] .* at 0x\h+\n\nC backtrace.*\n.*rutile\(\+0x\h+\)/, result.stderr)
      assert_match(/^Ruby backtrace:\nC method 'kill'\n.*fall.rb:1:in 'fall'\n.*:2:in 'block in climb'\n/,
                   result.stderr)
      refute_includes result.stderr, "--jit-exclude"
    end
  end

  def test_it_names_the_unit_and_a_flag_that_runs_without_it
    report = rutile("--jit-wait", write("fall.rb", PROGRAM), "SEGV").stderr
    assert_match(/innermost compiled code is that of .*fall.rb:2:in 'climb'\n.* add '--jit-exclude=climb'/, report)
    again = rutile("--jit-wait", "--jit-exclude=climb", "--jit-log=log", "fall.rb", "0")
    assert_prints "", again
    assert_match(/Object#fall .* compiled/, File.read(path("log")))
    refute_match(/climb.* compiled|inlined .*climb/, File.read(path("log")))
  end
end
