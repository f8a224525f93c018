# frozen_string_literal: true

require_relative "../support/report_driver"

class DiffTest < ReportDriver
  PROGRAM = <<~RUBY
    def fee(amount) = amount / 100

    def charge(amount) = [amount, fee(amount)].sum { it }

    1000.times { charge(it) }
  RUBY

  def diff(old, new)
    { "old" => old, "new" => new }.each do |name, program|
      assert_prints "", rutile("--jit-wait", "--jit-log=#{name}.jsonl", write("#{name}/shop.rb", program))
    end
    report("--diff", "old.jsonl", "new.jsonl")
  end

  def test_code_that_only_moved_is_no_change
    first, _, second, _, third = PROGRAM.lines
    assert_prints "No decision changed.\n", diff(PROGRAM, "# Moved.\n\n#{second}\n\n\n#{first}#{third}")
  end

  def test_a_method_that_grew
    result = diff(PROGRAM, PROGRAM.sub("amount / 100", "amount#{" + amount / 100" * 100}"))
    assert_includes result.stdout, "Object#charge (shop.rb:3)\n  ~ Object#fee: inlined -> refused (too large)\n"
    assert_status 1, result
  end

  def test_decisions_that_came_and_went
    result = diff(PROGRAM, PROGRAM.gsub("fee", "toll"))
    assert_equal <<~TEXT, result.stdout
      Object#charge (shop.rb:3)
        - Object#fee: inlined
        + Object#toll: inlined

      2 decisions changed.
    TEXT
  end

  def test_names_cannot_steer_a_terminal
    program = "def b = 1\ndef go = b\n300.times { go }\n"
    result = diff("", "eval(#{program.dump}, binding, \"x\\e[2J.rb\")")
    assert_includes result.stdout, "(x\\e[2J.rb:2)"
    refute_includes result.stdout, "\e"
  end
end
