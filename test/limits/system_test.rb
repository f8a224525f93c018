# frozen_string_literal: true

require_relative "../support/driver"

# What the system can do to a program: interrupt it, forbid it executable memory, and refuse its output.
class SystemTest < Driver
  def test_ctrl_c_stops_every_loop
    assert_prints "true\n3\n", rutile("#{__dir__}/fixtures/endless_loops.rb")
  end

  def test_hot_code_patterns_and_extensions_run_without_executable_memory
    not_emulated "qemu itself needs executable memory"
    assert_prints "", command("cc", "-o", "launcher", "#{__dir__}/fixtures/without_executable_memory.c")
    assert_prints "[6765, 1000, [1]]\n0\n", command("./launcher", RUTILE, "--jit-wait", "-rjson", "-e", <<~'RUBY')
      def fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
      p [fib(20), 10_000.times.count { "a#{it}b".match?(/a\d*5b/) }, JSON.parse("[1]")]
      p File.foreach("/proc/self/maps").grep(/ ..x. \h+ 00:00 0 *$/).size
    RUBY
  end

  def test_output_that_is_lost_at_exit_is_reported
    assert_lost "/dev/full", rutile("-e", "$file = File.new('/dev/full', 'w') << 'text'")
  end

  def test_output_that_is_lost_at_a_collection_is_reported
    program = "Thread.new { File.new('/dev/full', 'w') << 'text'; nil }.join; GC.start"
    assert_lost "an IO that was never closed", rutile("-e", program)
  end

  def test_a_shifted_encoding_is_finished_at_exit
    assert_prints "", rutile("-e", '$file = File.new("text", "w:iso-2022-jp") << "\u3042"')
    assert_equal "\e$B$\"\e(B", File.read(path("text"))
  end

  def test_hashes_differ_from_one_process_to_the_next
    program = <<~RUBY
      keys = [1, 1 << 70, 1.5, 1e300, 1r / 3, 1i, :a, "", "short", "long" * 9, "long" * 99, [], [1], { a: 1 }, Set[1], 1..2,
              /a/, Time.at(0), Struct.new(:a).new(1), Data.define(:a).new(1), nil]
      puts keys.map(&:hash)
    RUBY
    first, second = Array.new(2) { rutile("-e", program).stdout.lines }
    assert_equal 21, first.size
    assert_empty first & second
  end

  private

  def assert_lost(name, result)
    assert_match(/could not write to #{name}: No space left on device\n\z/, result.stderr)
    assert_status 1, result
  end
end
