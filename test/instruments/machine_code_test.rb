# frozen_string_literal: true

require_relative "../support/driver"
require_relative "../support/perf_map"

# Rutile::JIT.disasm, and the map that --jit-perf writes.
class MachineCodeTest < Driver
  FLAGS = ["--jit-call-threshold=20", "--jit-wait", "-r#{__dir__}/fixtures/warming.rb"].freeze
  ADD = "def add(a, b) = a + b\ncall_straight(50, 'add(1, 2)')\n"

  def test_a_listing_names_the_method_and_its_exits
    listing = run_source("#{ADD}puts Rutile::JIT.disasm(method(:add))").stdout
    assert_match(/\AObject#add \(main.rb:1\): \d+ bytes\n(  \h+  [a-z].*\n)+\z/, listing)
    assert_match(/^  \h+  ret$/, listing)
    assert_match(/ ; exit \(overflow\) at main.rb:1$/, listing) if HAS_NATIVE_BACK_END
  end

  def test_unbound_methods_procs_and_loops_have_listings
    assert_prints <<~TEXT, run_source(<<~RUBY)
      Object#add (main.rb:1)
      block in <main> (main.rb:4)
      loop in Object#spin (main.rb:7)
    TEXT
      #{ADD}
      DOUBLE = proc { |n| n * 2 }
      call_straight(50, "DOUBLE.call(1)")
      def spin(n)
        n -= 1 while n > 0
      end
      spin(10_000)
      [Object.instance_method(:add), DOUBLE, method(:spin)].each { puts Rutile::JIT.disasm(it)[/.*\\)/] }
    RUBY
  end

  def test_there_is_no_listing_without_code_in_use
    assert_prints "[nil, nil, nil, nil]\n", run_source(<<~RUBY)
      #{ADD}
      def cold = 1
      def helper = 1
      def stale = helper
      call_straight(50, "stale")
      def helper = 2
      p [method(:cold), method(:stale), 1.method(:+), :a.to_proc].map { Rutile::JIT.disasm(it) }
    RUBY
  end

  def test_a_listing_waits_for_the_worker
    program = "def add(a, b) = a + b\n(1..200).inject(0, &method(:add))\nputs Rutile::JIT.disasm(method(:add))"
    assert_match(/\AObject#add .* bytes$/, rutile("--jit-call-threshold=199", "-e", program).stdout)
  end

  def test_only_methods_and_procs_have_listings
    assert_match(/wrong argument type Symbol \(expected Method, UnboundMethod or Proc\) \(TypeError\)/,
                 run_source("Rutile::JIT.disasm(:add)").stderr)
  end

  def test_the_map_covers_the_listing
    pid, *addresses = run_source("#{ADD}puts $$, Rutile::JIT.disasm(method(:add)).scan(/^  (\\h+)/)", "--jit-perf").stdout.split
    (range, name), *others = PerfMap.take(pid)
    assert_equal ["Object#add (main.rb:1)", addresses.first.hex, []], [name, range.begin, others]
    assert_includes range, addresses.last.hex
  end

  def test_a_forked_child_has_its_parents_names_and_its_own
    result = run_source(ADD + <<~'RUBY', "--jit-perf")
      child = fork { eval("def odd(n) = -n", binding, "two\nlines"); call_straight(50, "odd(1)") }
      puts $$, Process.wait(child)
    RUBY
    parent, child = result.stdout.split.map { |pid| PerfMap.take(pid).map(&:last) }
    assert_equal ["Object#add (main.rb:1)"], parent
    assert_equal [*parent, "Object#odd (two\\nlines:1)"], child
  end

  def test_no_address_gets_two_names
    map = PerfMap.take(run_source(<<~RUBY, "--jit-perf").stdout)
      def brief(n) = n + answer
      8.times do
        Object.define_method(:answer) { 1 }
        call_straight(500, "brief(1)")
        Object.remove_method(:answer)
        GC.start
      end
      print $$
    RUBY
    assert_equal(8, map.count { |_, name| name.start_with?("Object#brief") })
    map.map(&:first).each_cons(2) { |earlier, later| assert_operator earlier.end, :<=, later.begin }
  end

  private

  def run_source(source, *flags)
    needs_native_back_end if flags.include?("--jit-perf")
    write("main.rb", source)
    rutile(*FLAGS, *flags, "main.rb")
  end
end
