# frozen_string_literal: true

require_relative "../support/driver"

# Compiling on the worker thread while the program changes what a job rests on. Rutile::JIT.pause waits for the jobs,
# so the answers do not depend on which thread is ahead.
class WorkerTest < Driver
  PRELUDE = <<~RUBY
    def settle = Rutile::JIT.pause && Rutile::JIT.resume
    def compiled = Rutile::JIT.stats["compiled.entry"]
    def workers = Dir.glob("/proc/self/task/*/comm").count { File.read(it) == "rutile-jit\\n" }
    def warm(callee) = (n = 0; callee.call while (n += 1) <= 5)
    # Long enough that the worker is still at it when the program goes on.
    def long(first) = "n = \#{first}; \#{"n = n * 3 % 1001 if $never; " * 150}n"
  RUBY

  def run_program(text, *flags) = rutile("--jit-call-threshold=5", "--jit-verify", *flags, write("jobs.rb", PRELUDE + text))

  def test_the_thread_starts_with_the_first_job
    program = "before = Dir.children('/proc/self/task').size; def one = 1; warm(method(:one)); p [before, workers]"
    threads = EMULATED ? 2 : 1 # qemu has one of its own.
    assert_prints "[#{threads}, 1]\n", run_program(program)
    assert_prints "[#{threads}, 0]\n", run_program(program, "--jit-wait")
  end

  def test_a_job_is_thrown_away_if_what_it_inlined_changes
    assert_prints "true\n", run_program(<<~'RUBY')
      answers = Array.new(60) do |round|
        eval("def inner = -1; VALUE#{round} = 0; def outer = (#{long("inner + VALUE#{round}")})")
        warm(method(:outer))
        round.odd? ? eval("def inner = #{round}") : Object.send(:remove_const, :"VALUE#{round}")
        Object.const_set(:"VALUE#{round}", round + 1) if round.even?
        settle
        method(:outer).call
      end
      p answers == [*0...60]
    RUBY
  end

  def test_a_job_keeps_what_it_refers_to_while_the_collector_runs
    assert_prints "[[1.0e+300, \"text\", 18446744073709551616]]\ntrue\n", run_program(<<~'RUBY', "--gc-stress=7", "--gc-verify")
      kept = Array.new(24) do |round|
        callee = Class.new { class_eval("X = 1e300; def get = (#{long(0)}; [X * 1.0, 'text', 2**64])") }.new.method(:get)
        warm(callee)
        GC.start
        settle if round % 3 == 2
        callee if round.even?
      end
      settle
      p kept.compact.map(&:call).uniq, compiled >= 12
    RUBY
  end

  def test_more_hot_methods_than_the_queue_holds_are_all_compiled_in_the_end
    assert_prints "true\n", run_program(<<~'RUBY')
      callees = Array.new(100) { method(eval("def m#{it} = (#{long(it)})")) }
      300.times { callees.each { warm(it) }; settle; break if compiled >= 110 }
      p compiled >= 100 && callees.map(&:call) == [*0...100]
    RUBY
  end

  def test_a_child_finishes_the_jobs_that_it_inherits_and_compiles_its_own
    assert_prints "[0]\n", run_program(<<~'RUBY')
      statuses = Array.new(15) do |round|
        inherited = Array.new(3) { method(eval("def m#{round}_#{it} = (#{long(it)})")) }.each { warm(it) }
        child = fork do
          settle
          before = compiled
          warm(method(eval("def own = (#{long(7)})")))
          settle
          exit!(compiled > before && workers == 1 && inherited.map(&:call) == [0, 1, 2] && own == 7)
        end
        Process.wait2(child).last.to_i
      end
      p statuses.uniq
    RUBY
  end

  def test_tracing_discards_the_jobs_under_way
    assert_prints "[:traced]\n", run_program(<<~'RUBY')
      callee = method(eval("def traced = (#{long(0)})"))
      warm(callee)
      calls = []
      TracePoint.new(:call) { calls << it.method_id }.enable { Rutile::JIT.pause; callee.call }
      p calls
    RUBY
  end

  def test_the_program_may_end_while_the_worker_is_busy
    ["", "exit!(0)", "exec('true')"].each do |ending|
      assert_prints "", run_program("8.times { warm(method(eval(\"def m\#{it} = (\#{long(it)})\"))) }; #{ending}")
    end
  end
end
