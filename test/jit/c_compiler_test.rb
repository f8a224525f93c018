# frozen_string_literal: true

require_relative "../support/driver"

# --jit-cc from outside: its files, its processes, and compilers that fail. Program tests cover what it compiles.
class CCompilerTest < Driver
  PRELUDE = <<~RUBY
    def settle = Rutile::JIT.pause && Rutile::JIT.resume
    def compiled = Rutile::JIT.stats["compiled.entry"]
    def double(n) = n * 2
    def warm = [double(1), double(2), double(3), double(4), double(5), double(6)].sum
    def await(name) = (sleep 0.005 until File.size?(name))
    def libraries = File.foreach("/proc/self/maps").grep(/rutile-jit-/).map { it.split[5] }.uniq.size
  RUBY
  WARNING = "rutile: warning: the JIT is off from here on, because "

  def setup
    super
    Dir.mkdir(path("tmp"))
  end

  def run_program(text, *flags, env: {})
    command(RUTILE, "--jit-call-threshold=5", "--jit-exclude=await", *flags, write("program.rb", PRELUDE + text),
            env: { "TMPDIR" => path("tmp"), **env })
  end

  def leftovers = Dir.children(path("tmp"))

  # Says when it has started, and then waits for its cue.
  def slow_compiler
    script = "#!/bin/sh\necho $$ > #{path("started")}\nuntil [ -e #{path("cue")} ]; do sleep 0.01; done\nexec cc \"$@\"\n"
    "--jit-cc=#{write("slow-cc", script, mode: 0o755)}"
  end

  def test_each_compiler_compiles
    compilers = EMULATED ? %w[aarch64-linux-gnu-gcc] : %w[gcc clang /usr/bin/gcc]
    ["--jit-cc", *compilers.map { |name| "--jit-cc=#{name}" }].product([[], ["--jit-wait"]]) do |flags|
      assert_prints "[1, 42, 1]\n", run_program("warm; settle; p [compiled, warm, libraries]", *flags.flatten)
      assert_empty leftovers
    end
  end

  def test_it_keeps_the_environment_and_folder_of_the_start
    write("a b; $(c)/c=c", "#!/bin/sh\nexec cc \"$@\"\n", mode: 0o755)
    program = "ENV.clear; Dir.chdir('/'); warm; settle; p compiled > 0"
    assert_prints "true\n", run_program(program, "--jit-cc=a b; $(c)/c=c", env: { "TMPDIR" => "tmp" })
    assert_prints "true\n", run_program(program, "--jit-cc=cc")
  end

  def test_saved_files_are_private_and_hold_no_ruby_text
    result = run_program(<<~'RUBY', "--jit-cc", "--jit-wait", "--jit-save-temps")
      eval("define_method(%q(*/ marker\")) { ['marker', :marker] }", binding, "marker\n#error")
      6.times { send("*/ marker\"") }
      p compiled > 0
    RUBY
    folder = path("tmp/#{leftovers.first}")
    assert_equal ["true\n", "rutile: the JIT's files are in #{folder}\n"], [result.stdout, result.stderr]
    assert_equal 0o700, File.stat(folder).mode & 0o777
    assert_path_exists "#{folder}/1.so"
    Dir.glob("#{folder}/*.c") { |source| refute_match(/marker|#include/, File.read(source)) }
  end

  def test_a_bad_compiler_gives_one_warning
    failing = write("failing", "#!/bin/sh\necho out of order >&2\nexit 3\n", mode: 0o755)
    { "no-such-cc" => "the C compiler no-such-cc cannot be started\n",
      path("absent") => "the C compiler #{path("absent")} cannot be started\n",
      failing => "the C compiler #{failing} ended with status 3: out of order\n",
      "true" => "its code cannot be loaded: " }.each do |compiler, reason|
      result = run_program("warm; settle; 50.times.map { it + warm }; settle; p [compiled, warm]", "--jit-cc=#{compiler}")
      assert_equal ["[0, 42]\n", 1, []], [result.stdout, result.stderr.lines.size, leftovers]
      assert_operator result.stderr, :start_with?, WARNING + reason
    end
  end

  def test_a_missing_folder_gives_one_warning
    result = run_program("warm; settle; p warm", "--jit-cc", env: { "TMPDIR" => path("absent") })
    assert_equal ["42\n", "#{WARNING}no folder can be made in #{path("absent")}: No such file or directory\n"],
                 [result.stdout, result.stderr]
  end

  def test_the_program_does_not_see_the_compiler
    not_emulated "qemu has no hidden children"
    assert_prints "[[], Errno::ECHILD, \"\", [], 0, true]\n", run_program(<<~RUBY, slow_compiler)
      signals = 0
      trap("CHLD") { signals += 1 }
      reader, writer = IO.pipe
      warm
      await("started")
      writer.close
      meanwhile = [Process.waitall, (Process.wait rescue $!.class), reader.read]
      File.write("cue", "")
      settle
      p [*meanwhile, Process.waitall, signals, compiled > 0]
    RUBY
  end

  def test_it_compiles_while_children_are_ignored
    assert_prints "1\n", run_program("trap('CHLD', 'IGNORE'); warm; settle; p compiled", "--jit-cc")
  end

  def test_a_child_compiles_the_batch_that_it_was_forked_during
    assert_prints "[true, 42]\n[true, 42]\n", run_program(<<~RUBY, slow_compiler)
      warm
      await("started")
      child = fork
      File.write("cue", "") unless child
      settle
      Process.wait(child) if child
      p [compiled > 0, warm]
    RUBY
    assert_empty leftovers
  end

  def test_nothing_is_left_at_exit
    ["exit", "exit!", "raise Interrupt"].each do |ending|
      FileUtils.rm_f(path("started"))
      run_program("warm; await('started'); #{ending}", slow_compiler)
      assert_equal [[], false], [leftovers, compiler_runs?], ending
    end
  end

  def test_nothing_is_left_soon_after_a_kill_or_an_exec
    ["Process.kill(:KILL, $$)", "exec('true')"].each do |ending|
      FileUtils.rm_f(path("started"))
      run_program("warm; await('started'); #{ending}", slow_compiler)
      sleep 0.01 until leftovers.empty?
      refute_predicate self, :compiler_runs?, ending
    end
  end

  def test_a_library_is_closed_when_its_units_die
    assert_prints "[true, true]\n", run_program(<<~RUBY, "--jit-cc", "--jit-wait")
      15.times { Class.new { class_eval("def one = 1") }.new.then { it.one + it.one + it.one + it.one + it.one + it.one } }
      GC.start
      p [compiled >= 15, libraries < 10]
    RUBY
  end

  def test_instruments_that_need_the_native_back_end_are_refused
    result = rutile("--jit-cc", "--jit-profile-instructions", "-e", "p 1")
    assert_status 1, result
    assert_includes result.stderr, "need the native back end"
  end

  def compiler_runs? = File.exist?("/proc/#{File.read(path("started")).to_i}")
end
