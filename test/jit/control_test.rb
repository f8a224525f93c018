# frozen_string_literal: true

require_relative "../support/driver"

# Rutile::JIT.enabled?, paused?, pause, resume and stats.
class ControlTest < Driver
  PRELUDE = <<~RUBY
    JIT = Rutile::JIT
    def compiled = JIT.stats["compiled.entry"]
    def warm(name) = (callee = method(name); n = 0; callee.call(1) while (n += 1) <= 25)
    def add(n) = n + 1
  RUBY

  def run_program(text, *flags) = rutile("--jit-call-threshold=20", *flags, "-e", PRELUDE + text)

  def test_pause_and_resume_say_whether_they_changed_anything
    program = "p %i[enabled? paused? resume pause pause paused? enabled? resume paused?].map { JIT.send(it) }"
    assert_prints "[true, false, false, true, false, true, true, true, false]\n", run_program(program)
    assert_prints "#{[false] * 9}\n", run_program(program, "--disable-jit")
  end

  def test_nothing_is_compiled_until_it_resumes
    assert_prints "[0, 0]\n1\n", run_program(<<~RUBY, "--jit-wait")
      JIT.pause
      warm(:add)
      n = 0
      n += 1 while n < 5000
      p JIT.stats.values_at("compiled.entry", "compiled.loop")
      JIT.resume
      warm(:add)
      p compiled
    RUBY
  end

  def test_pause_finishes_what_is_under_way
    assert_prints "1\n", run_program("warm(:add); JIT.pause; p compiled")
  end

  def test_compiled_code_runs_and_is_invalidated_while_paused
    assert_prints "[1.5, 1]\n[0, 1]\n", run_program(<<~RUBY, "--jit-wait")
      warm(:add)
      JIT.pause
      p [add(0.5), JIT.stats["exit.type"]]
      class Integer; def +(other) = self - other; end
      p [add(1), JIT.stats["invalidated"]]
    RUBY
  end

  def test_stats_are_a_snapshot_of_integers
    assert_prints "[[Integer], 0, 1, true]\n", run_program(<<~RUBY, "--jit-wait")
      before = JIT.stats
      warm(:add)
      after = JIT.stats
      p [after.values.map(&:class).uniq, before["compiled.entry"], after["compiled.entry"], after["bytes.code"] > 0]
    RUBY
  end
end
