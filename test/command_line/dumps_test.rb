# frozen_string_literal: true

require_relative "../support/driver"

class DumpsTest < Driver
  EAGER = %w[--jit-call-threshold=2 --jit-wait].freeze

  def setup
    super
    # There is no loop or block to inline the methods into, so each is compiled by itself.
    write("sums.rb", "def plus(a, b) = a + b\ndef minus(a, b) = a - b\np 0#{" + minus(plus(150, 101), 1)" * 10}\n")
  end

  def test_bytecode_is_printed_and_not_run
    result = rutile("--dump=bytecode", "sums.rb")
    assert_status 0, result
    assert_match(/plus.*\bADD\b/mi, result.stdout)
    refute_includes result.stdout, "2500"
  end

  def test_the_jit_prints_its_stages_down_to_machine_code
    result = rutile(*EAGER, "--jit-disable=inline", "--jit-dump=all", "--jit-dump-only=plus", "sums.rb")
    assert_equal "2500\n", result.stdout
    assert_match(/plus.*\bret\b/m, result.stderr)
    refute_includes result.stderr, "minus"
  end

  def test_a_program_runs_with_every_pass_off
    result = rutile(*EAGER, "--jit-verify", "--jit-disable=all", "sums.rb")
    assert_equal ["2500\n", ""], [result.stdout, result.stderr]
  end
end
