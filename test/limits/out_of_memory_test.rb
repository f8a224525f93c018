# frozen_string_literal: true

require_relative "../support/driver"

# Under a limit on address space, whatever a program hoards, it gets NoMemoryError and can go on.
class OutOfMemoryTest < Driver
  LIMIT_IN_KILOBYTES = 80 * 1024

  HOARDS = {
    compiled_objects: "hoard = [hoard, 1] while true",
    compiled_floats: "x = 1e300; hoard = [hoard, x *= 1.0000001] while true",
    closures: "loop { kept = hoard; hoard = -> { kept } }",
    one_array: "loop { hoard << Object.new }",
    large_strings: "loop { hoard << ('x' * 100_000) }",
    symbols: "loop { hoard << :\"name\#{hoard.size}\" }",
    pooled_strings: "loop { hoard << -\"text\#{hoard.size}\" }",
    classes: "loop { hoard << Class.new }",
    constants: "owner = Module.new; 0.step { |i| owner.const_set(\"C\#{i}\", i) }",
    code: "loop { hoard << eval('->(x) { x + 1 }') }",
    one_source: "eval('a(1);' * 1_000_000)",
    input: "File.read('/dev/zero')",
    another_thread: "Thread.report_on_exception = false; Thread.new { loop { hoard = [hoard] } }.join"
  }.freeze

  def setup
    super
    not_emulated "qemu ignores a program's own limit, and cannot start under a low one"
  end

  HOARDS.each do |name, code|
    define_method("test_hoarding_#{name}") do
      assert_prints "failed to allocate memory\n", limited(<<~RUBY)
        hoard = []
        begin
          #{code}
        rescue NoMemoryError => e
          puts e.message
        end
      RUBY
    end
  end

  def test_what_small_objects_took_can_serve_a_large_one
    assert_prints "[16000000, 16000000, 16000000]\n", limited(<<~RUBY)
      def exhaust(hoard = [])
        loop { hoard << Array.new(100) }
      rescue NoMemoryError
        hoard.clear
      end
      p Array.new(3) { exhaust && ("x" * 16_000_000).clear && 16_000_000 }
    RUBY
  end

  def test_a_calculation_that_fails_leaves_nothing_behind
    assert_prints "[:refused]\ntrue\ntrue\n", limited(<<~RUBY)
      def mapped = File.read("/proc/self/statm").to_i * 4096
      def square(number)
        number * number
      rescue NoMemoryError
        :refused
      end
      number = (1 << 40_000_000) - 1
      square(number)
      GC.start
      before = mapped
      p Array.new(10) { square(number) }.uniq
      GC.start
      p mapped - before < 12_000_000, (3**100_000) / (3**99_999) == 3
    RUBY
  end

  # The room for that is a share of the limit.
  def test_the_main_stack_can_still_grow
    assert_prints "5000\n", limited(<<~RUBY, "--disable-jit", kilobytes: 330 * 1024)
      def depth(n) = n.zero? ? 0 : 1 + depth(n - 1)
      begin
        loop { $hoard = [$hoard] }
      rescue NoMemoryError
        p depth(5000)
      end
    RUBY
  end

  def test_stacks_that_were_refused_can_be_had_once_others_are_dropped
    assert_prints "FiberError\nThreadError\n:again\n", limited(<<~RUBY)
      hoard = []
      p((loop { hoard << Fiber.new { Fiber.yield }.tap(&:resume) } rescue $!.class))
      p((Thread.new {} rescue $!.class))
      hoard.clear
      p Thread.new { Fiber.new { :again }.resume }.value
    RUBY
  end

  def test_an_uncaught_error_is_reported_and_output_is_kept
    result = limited("print 'kept'; loop { $hoard = [$hoard] }")
    assert_equal "kept", result.stdout
    assert_includes result.stderr, "failed to allocate memory (NoMemoryError)"
    assert_status 1, result
  end

  def test_a_limit_that_the_program_sets_on_itself
    assert_prints "1000000\nNoMemoryError\n", rutile("-e", <<~RUBY)
      Process.setrlimit(:AS, #{LIMIT_IN_KILOBYTES * 1024})
      p ("x" * 1_000_000).size
      begin
        loop { $hoard = [$hoard] }
      rescue NoMemoryError => e
        p e.class
      end
    RUBY
  end

  private

  def limited(program, *flags, kilobytes: LIMIT_IN_KILOBYTES)
    command("sh", "-c", "ulimit -v #{kilobytes} && exec \"$@\"", "sh", RUTILE, "--disable-gems", *flags, "-e", program)
  end
end
