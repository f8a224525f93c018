# frozen_string_literal: true

require_relative "../support/driver"
require_relative "../../tools/lib/jit_cases"

# The JIT's switches: every stage prints, and no pass is needed for the right answer.
class StagesTest < Driver
  STAGES = %w[bytecode build phis types redundancy escape unbox invariants ranges barriers dead_code lower regalloc asm].freeze
  FLAGS = %w[--jit-call-threshold=5 --jit-wait --jit-verify].freeze

  def setup
    super
    write("mean.rb", <<~RUBY)
      def mean(items)
        sum = 0.0
        items.each { |item| sum += item }
        sum / items.size
      end
      p Array.new(40) { |n| send(:mean, [n, 1, 2, n == 39 ? 2**70 : 3]) }.last(2)
    RUBY
  end

  STAGES.each do |stage|
    define_method(:"test_the_stage_#{stage}_prints_alone") do
      result = run_mean("--jit-dump=#{stage}", "--jit-dump-only=mean")
      assert_match(/^== #{stage}: mean .*\n(?!== #{stage}:)./, result.stderr)
      assert_equal [stage], result.stderr.scan(/^== (\w+):/).flatten.uniq
    end
  end

  JitCases::PASSES.each do |pass|
    define_method(:"test_the_answer_is_the_same_without_#{pass}") do
      sign = { "inline" => "inlined Array#each", "escape" => "env0", "osr" => "from the loop" }.fetch(pass, "== #{pass}:")
      assert_includes run_mean("--jit-dump=all").stderr, sign
      refute_includes run_mean("--jit-disable=#{pass}", "--jit-dump=all").stderr, sign
    end
  end

  def test_events_tell_of_compilations_and_exits
    assert_match(/Object#mean .*: compiled.*: exit 1: /m, run_mean("--jit-dump=events").stderr)
  end

  def test_inline_tells_of_decisions
    assert_match(/^#\d+ Object#mean .*\n(  .*\n)*  mean.rb:3: inlined Array#each/, run_mean("--jit-dump=inline").stderr)
  end

  private

  def run_mean(*flags)
    rutile(*FLAGS, *flags, "mean.rb").tap do |result|
      assert_status 0, result
      assert_equal "[11.0, 2.9514790517935283e+20]\n", result.stdout
    end
  end
end
