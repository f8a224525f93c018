# frozen_string_literal: true

require "json"
require_relative "../support/driver"

# --jit-log-samples: what it logs, and that a program cannot tell that it is on.
class SamplerTest < Driver
  WORK = %(require #{"#{ROOT}/test/report/fixtures/until_sampled".dump}\n).freeze

  def sampled(program, *flags) = rutile("--jit-log=log.jsonl", "--jit-log-samples", *flags, write("a.rb", WORK + program))
  def events = File.readlines(path("log.jsonl")).map { |line| JSON.parse(line) }

  # Each CPU sample, with its "stack" as "name:line tier" from the outermost.
  def samples
    functions, frames, stack = {}, {}, []
    events.filter_map do |event|
      case event["event"]
      when "sampling.function" then functions[event["id"]] = event["name"]
      when "sampling.frame" then frames[event["id"]] = "#{functions.fetch(event["function"])}:#{event["line"]} #{event["tier"]}"
      when "sample.cpu", "sample.wait" then stack = stack.first(event["kept"]) + frames.fetch_values(*event["frames"])
      end
      event.merge("stack" => stack) if event["event"] == "sample.cpu"
    end
  end

  def commonest(items) = items.tally.max_by(&:last).first

  CALLS = <<~RUBY
    TEXT = "a" * 100_000
    def inner = TEXT.count("b")
    def outer = inner + 1
    def spin(depth) = depth == 0 ? outer : spin(depth - 1) + 1
    300.times { outer }
    until_sampled { spin(5) }
  RUBY

  def test_inlined_frames_and_c_methods
    %w[--jit --jit-cc].each do |back_end|
      assert_prints "", sampled(CALLS, "--jit-wait", back_end)
      stacks = samples.map { |sample| sample["stack"] }
      stacks.reject! { |frames| frames[0] == "<main>:6 interpreted" } if EMULATED # Starting a compiler is slow there.
      stack = commonest(stacks)
      assert_equal ["<main>:7 interpreted", "Object#inner:3 inlined", "String#count:0 c"], stack.values_at(0, -2, -1)
      assert_equal 6, stack.grep(/\AObject#spin:5 /).size
    end
  end

  # Compiled code calls the allocator with no site.
  def test_the_collector_is_charged_to_the_line_that_allocates
    program = "def make(n)\n  n += 1\n  $kept = [n, n]\nend\nuntil_sampled { 100_000.times { make(it) } }"
    assert_prints "", sampled(program, "--jit-wait")
    stacks = samples.select { |sample| %w[allocator collector].include?(sample["activity"]) }.map { |s| s["stack"].last }
    assert_equal "Object#make:4 inlined", commonest(stacks)
    assert(events.any? { |event| event["event"] == "pause.minor" })
  end

  def test_each_thread_and_fiber_has_its_own_stack
    assert_prints "", sampled(<<~RUBY)
      def in_thread = until_sampled(0.08) { 1 }
      def in_fiber = until_sampled(0.08) { Fiber.yield }
      thread = Thread.new { in_thread }
      fiber = Fiber.new { in_fiber }
      fiber.resume while fiber.alive?
      thread.join
    RUBY
    stacks = samples.map { |sample| sample["stack"].join(" ") }
    assert_equal [true, true], (%w[in_thread in_fiber].map { |name| stacks.grep(/#{name}/).any? })
    assert_empty stacks.grep(/in_thread/).grep(/in_fiber|Thread#join/)
  end

  def test_time_without_the_lock_is_charged_to_its_call
    assert_prints "", sampled("zeros = File.open('/dev/zero'); text = +''\nuntil_sampled { zeros.sysread(4_000_000, text) }")
    assert_equal "IO#sysread:0 c", commonest(samples.map { |sample| sample["stack"].last })
  end

  def test_code_that_dies_keeps_its_name
    assert_prints "", sampled(<<~RUBY, "--gc-verify")
      20.times { |i| eval("proc { until_sampled(0.01) { 1 } }", binding, "file\#{i}").call; GC.start }
    RUBY
    assert_operator events.filter_map { |event| event["file"] }.grep(/\Afile\d+\z/).uniq.size, :>, 10
  end

  def test_a_very_deep_stack_keeps_its_inner_frames
    assert_prints "", sampled("def dive(n) = n == 0 ? until_sampled(0.05) { 1 } : dive(n - 1)\ndive(3000)", "--disable-jit")
    assert(samples.any? { |sample| sample["too_deep"] && sample["stack"].grep(/until_sampled/).any? })
  end

  def test_a_program_may_trap_any_signal
    assert_prints "[]\n#{[*34..60]}\n", sampled(<<~RUBY)
      seen = []
      [Signal.list["PROF"], Signal.list["ALRM"], *34..60].each { |number| trap(number) { seen << number } }
      until_sampled(0.05) { 1 }
      p seen
      (34..60).each { Process.kill(it, $$) }
      sleep 0.01 until seen.size == 27
      p seen.sort
    RUBY
    refute_empty samples
  end

  def test_it_needs_a_log_in_json
    result = rutile("--jit-log=log.txt", "--jit-log-samples", "-e", "1")
    assert_equal "rutile: --jit-log-samples needs --jit-log=FILE.jsonl\n", result.stderr
    assert_status 1, result
  end
end
