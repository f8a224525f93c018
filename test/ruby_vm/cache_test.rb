# frozen_string_literal: true

require_relative "../support/driver"

# Bytecode that one process stores and another loads.
class CacheTest < Driver
  def setup
    super
    write("library.rb", "def answer(n = 2) = [n, :a, /b/, 'c'.frozen?].map { it.to_s }.join\nputs answer")
  end

  def test_a_second_process_runs_what_the_first_stored
    assert_prints "compiled 2a(?-mix:b)false\n", boot
    assert_prints "hit 2a(?-mix:b)false\n", boot
  end

  def test_the_flag_that_freezes_literals_is_part_of_the_key
    boot
    assert_prints "compiled 2a(?-mix:b)true\n", boot("--enable=frozen-string-literal")
    assert_prints "compiled 2a(?-mix:b)false\n", boot
  end

  def test_another_build_has_another_key
    boot
    assert_prints "compiled 2a(?-mix:b)false\n", boot(engine: another_build)
  end

  def test_another_build_is_refused_whatever_the_key
    boot(env: { "UNKEYED" => "1" })
    assert_refused boot(engine: another_build, env: { "UNKEYED" => "1" })
  end

  def test_damage_is_refused_and_mended
    boot
    sound = File.binread(path("library.rb.cache"))
    ["", sound.chop, sound[0, 100], "\0" * sound.size, sound.sub("answer", "answeR"), sound * 2].each do |damaged|
      File.binwrite(path("library.rb.cache"), damaged)
      assert_refused boot
    end
    assert_prints "hit 2a(?-mix:b)false\n", boot
  end

  private

  def boot(*flags, engine: RUTILE, env: {})
    command(engine, *flags, "-r#{__dir__}/fixtures/cache.rb", "-e", "require './library'", env: env)
  end

  def assert_refused(result) = assert_prints("broken binary format: compiled 2a(?-mix:b)false\n", result)

  # The executable with another build id, which the linker derives from its contents.
  def another_build
    not_emulated "the launcher starts only the one executable"
    id = [rutile("-e", "print RubyVM::InstructionSequence.compile_option[:build]").stdout].pack("H*")
    File.symlink(File.expand_path("../../lib", File.realpath(RUTILE)), path("lib"))
    write("bin/rutile", File.binread(RUTILE).gsub(id) { id.reverse }, mode: 0o755)
  end
end
