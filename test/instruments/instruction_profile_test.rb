# frozen_string_literal: true

require "csv"
require_relative "../support/driver"

# --jit-profile-instructions, on programs whose counts follow from their source.
class InstructionProfileTest < Driver
  FLAGS = ["--jit-call-threshold=20", "--jit-wait", "-r#{__dir__}/fixtures/warming.rb"].freeze
  # Each call makes exactly one call in machine code.
  STEADY = "def shout(text) = text.upcase\ndef run(count) = call_straight(count, 'shout(:a)')\nrun(50)\n"

  def setup
    super
    needs_native_back_end
  end

  def test_a_straight_method_counts_its_listing_once_for_each_call
    assert_prints "true\n7\n", profile(<<~RUBY)
      def add(a, b) = a + b
      totals = profile_of("add(1, 2)", 7).totals
      listing = Rutile::JIT.disasm(method(:add)).lines.grep(/^  /).map { it.split[1] }
      counters = listing.each_index.select { listing[it, 5] == %w[push movabs lea movabs pop] }
      own = listing.reject.with_index { |_, i| counters.any? { (i - it).between?(0, 4) } }
      p totals[:all] == 7 * (own.index("ret") + 1)
      p totals[:branch] - 7 * own.take(own.index("ret")).grep(/^j/).size
    RUBY
  end

  def test_calls_are_counted_on_the_line_and_in_the_method_that_makes_them
    assert_prints <<~TEXT, profile(<<~RUBY)
      ["Object#both", "Object#both", "main.rb", 5, 10]
      ["Object#both", "Object#twice", "main.rb", 2, 20]
    TEXT
      def twice(name)
        name.upcase.downcase
      end
      def both(name)
        name.swapcase
        twice(name)
      end
      lines = profile_of("both(:a)", 10).lines.select { it[:counts][:call] > 0 }
      lines.each { p [*it.values_at(:unit, :method, :path, :line), it[:counts][:call]] }
    RUBY
  end

  def test_a_line_that_cannot_raise_has_its_own_count
    assert_prints "true\n", profile(<<~RUBY)
      def name_after(text)
        text.upcase
        @name
      end
      @name = :a
      p profile_of("name_after(:a)", 1).lines.any? { it[:line] == 3 && it[:counts][:load] > 0 }
    RUBY
  end

  def test_what_follows_a_call_that_raises_is_not_counted
    assert_prints "[[2, 10], [3, 7]]\n", profile(<<~RUBY)
      def read(text)
        text.unpack1(text)
        text.upcase
      end
      TEXT = +"C"
      BAD = +"@9"
      call_straight(50, "read(TEXT)")
      profile = Rutile::JIT.profile_instructions do
        call_straight(7, "read(TEXT)")
        call_straight(3, "(read(BAD) rescue nil)")
      end
      p(profile.lines.map { [it[:line], it[:counts][:call]] }.reject { it[1] == 0 })
    RUBY
  end

  def test_each_purpose_is_counted_on_its_own_line_alone
    assert_prints "{box: [3], barrier: [4]}\ntrue\ntrue\n", profile(<<~RUBY)
      class Holder
        def hold(item, number)
          half = number * 0.5
          @item = item
          item.upcase
          item
        end
      end
      HOLDER = Holder.new
      lines = profile_of("HOLDER.hold(:a.name, 3.0)", 5).lines
      where = ->(kind) { lines.select { it[:counts][kind] > 0 }.map { it[:line] } }
      p(%i[box barrier].to_h { [it, where.(it)] })
      p where.(:spill).include?(5), where.(:guard).include?(4)
    RUBY
  end

  def test_integer_code_has_guards_but_no_other_purpose
    assert_prints "[0, 0, 0, 0, 0, 0]\ntrue\n", profile(<<~RUBY)
      def add(a, b) = a + b
      totals = profile_of("add(1, 2)", 3).totals
      p totals.values_at(:spill, :box, :barrier, :float, :call, :store), totals[:guard].between?(3, totals[:all] - 3)
    RUBY
  end

  def test_counts_outlive_their_unit
    assert_prints "[9, 9, 9, 9]\n", profile(<<~RUBY)
      def shout(text) = text.upcase && answer
      counts = Array.new(4) do
        Object.define_method(:answer) { 1 }
        call_straight(200, "shout(:a)")
        profile = Rutile::JIT.profile_instructions do
          call_straight(9, "shout(:a)")
          Object.remove_method(:answer)
          GC.start
        end
        profile.totals[:call]
      end
      p counts
    RUBY
  end

  def test_blocks_nest_and_take_in_other_threads
    assert_prints "[4, 15]\n", profile(<<~RUBY)
      #{STEADY}
      inner = nil
      outer = Rutile::JIT.profile_instructions do
        inner = Rutile::JIT.profile_instructions { run(4) }
        Thread.new { run(11) }.join
      end
      p [inner.totals[:call], outer.totals[:call]]
    RUBY
  end

  def test_the_text_report_has_every_kind_and_breaks_down_those_named
    result = profile("#{STEADY}run(1000)", "--jit-profile-instructions=call", output: nil)
    assert_equal %w[all load store branch call nop float guard spill box barrier],
                 result.stderr.lines[1, 11].map { |line| line.split.last }
    assert_equal <<~TEXT, result.stderr.split("\n\n", 2).last.gsub(/1,0[23]\d/, "1,0NN")
      By unit and line: call
                  1,0NN  100.0%  #1 Object#shout (main.rb:1)
                  1,0NN  100.0%      Object#shout (main.rb:1)
                  1,0NN  100.0%  total
    TEXT
  end

  def test_a_forked_child_starts_from_zero_in_a_file_of_its_own
    result = profile("#{STEADY}Process.wait(fork { print $$; run(6) }); run(100)", "--jit-profile-instructions=call")
    child = calls_in("profile.#{result.stdout}.csv")
    assert_equal({ "run" => 6 }, child)
    assert_includes 120..150, calls_in("profile.csv").fetch("run")
  end

  def test_a_block_that_forks_gives_the_child_its_own_counts
    assert_prints "3\n8\n", profile(<<~RUBY)
      #{STEADY}
      child = nil
      profile = Rutile::JIT.profile_instructions { run(5); child = fork; run(3) }
      Process.wait(child) if child
      p profile.totals[:call]
    RUBY
  end

  def test_intervals_are_written_as_the_program_runs_and_add_up_to_the_whole
    result = profile(<<~RUBY, "--jit-profile-instructions=call", "--jit-profile-interval=5")
      #{STEADY}
      def wait_for_rows(path, count) = (sleep 0.005 until File.exist?(path) && File.read(path).count("\n") > count)
      wait_for_rows("profile.csv", 1)
      Process.wait(fork { print $$; run(6); wait_for_rows("profile.\#$$.csv", 1); run(2); exit Thread.list.size == 1 })
      run(7)
      exit $?.success?
    RUBY
    assert_status 0, result
    assert_equal({ "interval" => 8, "run" => 8 }, calls_in("profile.#{result.stdout}.csv"))
    assert_equal(*calls_in("profile.csv").fetch_values("interval", "run"))
  end

  def test_names_stay_text
    source = <<~'RUBY'
      ["=1+1", "a\"b,\nc"].each do |name|
        Object.new.instance_eval("def shout(text) = text.upcase; $o = self", name)
        call_straight(50, "$o.shout(:a)")
      end
      $o = Class.new { eval("def -(text) = text.upcase", binding, "plain.rb") }.new
      call_straight(50, "$o - :a")
    RUBY
    profile(source, "--jit-profile-instructions=call")
    assert_equal [["'-", "plain.rb"], ["shout", "'=1+1"], ["shout", "a\"b,\nc"]],
                 CSV.read(path("profile.csv"), headers: true).map { |row| row.values_at("unit", "path") }.sort
    assert_includes profile(source, output: nil).stderr, "shout (a\"b,\\nc:1)\n"
  end

  def test_a_path_that_cannot_be_written_is_an_error_at_the_start
    result = profile("puts 1", output: "missing/profile.csv")
    assert_status 1, result
    assert_equal "", result.stdout
    assert_match(%r{cannot write missing/profile.csv: No such file}, result.stderr)
  end

  def test_mistakes_are_named
    assert_match(/need --jit-profile-instructions/, rutile("--jit-profile-interval=5", "-e1").stderr)
    assert_match(/with --jit-profile-instructions \(RuntimeError/, rutile("-eRutile::JIT.profile_instructions {}").stderr)
    assert_match(/no block given/, profile("Rutile::JIT.profile_instructions").stderr)
    assert_match(/unknown kind of instruction: :lod/, profile("Rutile::JIT.profile_instructions {}.to_s(:lod)").stderr)
  end

  private

  def profile(source, *flags, output: "profile.csv")
    write("main.rb", source)
    rutile(*FLAGS, "--jit-profile-instructions", *flags, *("--jit-profile-output=#{output}" if output), "main.rb")
  end

  def calls_in(name)
    rows = CSV.read(path(name), headers: true).select { |row| row["method"] == "Object#shout" }
    rows.group_by { |row| row["period"] }.transform_values { |group| group.sum { |row| Integer(row["count"]) } }
  end
end
