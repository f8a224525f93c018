# frozen_string_literal: true

require "csv"
require_relative "../support/driver"
require_relative "../support/perf_map"

# The instruction profile against a count that shares nothing with it: ptrace steps through the program, objdump says
# what each instruction is, and perf's map says whose.
class SingleSteppingTest < Driver
  FIXTURES = File.expand_path("fixtures", __dir__)
  FLAGS = %w[--jit-call-threshold=20 --jit-wait].freeze
  PROFILING = %w[--jit-profile-instructions --jit-profile-output=/dev/null].freeze
  COUNTER_START = "5048a1" # push rax; mov rax, [address]
  COUNTER_LENGTH = 5
  SPACING = 32

  Step = Struct.new(:unit, :bytes)

  def setup
    super
    needs_native_back_end
    assert_prints "", command(ENV.fetch("CC", "cc"), "-o", "step", "#{FIXTURES}/step.c")
  end

  { "loops" => %w[load branch nop float], "calls" => %w[store call], "exits" => %w[call],
    "raising" => %w[call] }.each do |workload, kinds|
    define_method(:"test_the_profile_of_#{workload}_is_what_runs_without_profiling") do
      expected = counts_of(step(workload).last)
      assert_empty kinds - expected.keys.map(&:last)
      assert_equal expected, profile_of(workload)
    end
  end

  def test_the_profile_of_invalidated_code_is_what_runs_but_for_the_patch
    *steps, patch = step("invalidation").last
    assert_equal "call", disassemble([patch.bytes]).fetch(patch.bytes).first
    assert_equal counts_of(steps), profile_of("invalidation")
  end

  # Naming units allocates, so two runs would refill their free lists at different times.
  def test_the_profile_of_allocation_is_what_runs_beside_the_counters
    result, steps = step("allocation", "csv", flags: PROFILING)
    assert_equal counts_of(without_counters(steps)), profile_in(result)
  end

  private

  def step(*arguments, flags: [])
    result = command("./step", "steps", RUTILE, "--jit-perf", *FLAGS, *flags, "#{FIXTURES}/stepped.rb", *arguments)
    assert_status 0, result
    pid, *lines = File.readlines(path("steps"), chomp: true)
    units = PerfMap.take(pid)
    steps = lines.map(&:split).map { |at, bytes| Step.new(units.find { |range, _| range.cover?(at.hex) }&.last, bytes) }
    [result, steps.select(&:unit)]
  end

  def without_counters(steps)
    starts = steps.each_index.select { |i| steps[i].bytes.start_with?(COUNTER_START) }
    refute_empty starts
    steps.values_at(*(steps.each_index.to_a - starts.flat_map { |i| [*i...(i + COUNTER_LENGTH)] }))
  end

  def counts_of(steps)
    texts = disassemble(steps.map(&:bytes).uniq)
    steps.flat_map { |step| kinds_of(*texts.fetch(step.bytes)).map { |kind| [step.unit, kind] } }.tally
  end

  # One-byte nops after each sample bring objdump back in step.
  def disassemble(samples)
    File.binwrite(path("samples"), samples.map { |bytes| [bytes].pack("H*").ljust(SPACING, "\x90".b) }.join)
    listing = command("objdump", "-D", "-bbinary", "-mi386:x86-64", "--no-show-raw-insn", "samples").stdout
    texts = listing.scan(/^ *(\h+):\t(\S+) *([^#\n]*)/).to_h { |offset, *text| [offset.hex, text.map(&:strip)] }
    samples.each_with_index.to_h { |bytes, i| [bytes, texts.fetch(i * SPACING)] }
  end

  def kinds_of(mnemonic, operands)
    return %w[all nop] if mnemonic.start_with?("nop") || operands == "%ax,%ax"

    ["all", *accesses_of(mnemonic, operands), ("branch" if mnemonic.match?(/\A(j|ret)/)),
     ("call" if mnemonic.start_with?("call")), ("float" if operands.include?("%xmm"))].compact
  end

  # In this syntax memory is in brackets, and the destination comes last.
  def accesses_of(mnemonic, operands)
    stack = { "push" => %w[store], "pop" => %w[load] }.fetch(mnemonic.delete_suffix("q"), [])
    return stack if mnemonic == "lea" || !operands.include?("(")
    return stack | %w[load] if !operands.end_with?(")") || mnemonic.match?(/\A(cmp|test|push|call|jmp|i?div)/)

    mnemonic.start_with?("mov") ? %w[store] : %w[load store]
  end

  def profile_of(workload) = profile_in(rutile(*FLAGS, *PROFILING, "#{FIXTURES}/stepped.rb", workload, "csv"))

  def profile_in(result)
    assert_status 0, result
    CSV.parse(result.stdout, headers: true).each_with_object(Hash.new(0)) do |row, counts|
      counts[["#{row["unit"]} (#{row["unit_path"]}:#{row["unit_line"]})", row["kind"]]] += Integer(row["count"])
    end
  end
end
