# frozen_string_literal: true

require_relative "../support/driver"

class MkmfTest < Driver
  SOURCE = <<~C
    #include <ruby.h>
    #ifndef ANSWER
    #define ANSWER 0
    #endif
    void Init_thing(void) { rb_define_global_const("ANSWER", INT2FIX(ANSWER)); }
  C

  def test_checks_find_only_what_is_there
    assert_prints <<~TEXT, configure(<<~RUBY)
      [true, false, true, true, false]
      [true, false, true, false]
      [true, true, true, true, false]
      [8, nil, -1, 1, "unsigned long"]
      -DHAVE_RB_STR_NEW -DHAVE_RB_CLASS_OF -DHAVE_STRLEN -DHAVE_POLL_H -DHAVE_TYPE_STRUCT_STAT -DHAVE_CONST_EINTR
    TEXT
      MakeMakefile::Logging.quiet = true
      p ["rb_str_new", "rb_iseq_type", "rb_class_of", 'strlen("")', "absent(1)"].map { have_func(it) }
      p [have_header("poll.h"), have_header("absent.h"), have_library("m", "cos"), have_library("absent")]
      p [have_type("struct stat"), have_const("EINTR"), have_macro("RUBY"), have_var("environ"), try_cflags("-fabsent")]
      p [check_sizeof("long"), check_sizeof("absent"), check_signedness("int"), check_signedness("size_t"),
         convertible_int("size_t")]
      puts $defs.first(6).join(" ")
      File.write("Makefile", "")
    RUBY
  end

  def test_builds_apart_from_the_sources_and_installs_with_the_ruby_files
    write("the source/thing.c", SOURCE)
    write("the source/lib/helper.rb", "HELPED = true")
    assert_status 0, configure(<<~'RUBY', "--with-answer=42")
      $defs << "-DANSWER=#{with_config("answer")}"
      create_header
      create_makefile("deep/thing")
    RUBY
    assert_status 0, build("make", "install", "sitearchdir=out", "sitelibdir=out")
    program = 'require "deep/thing.so"; require "deep/helper"; p [ANSWER, HELPED, require("deep/thing")]'
    assert_prints "[42, true, false]\n", rutile("-Iout", "-e", program)
    assert_status 0, build("make", "clean")
    assert_empty Dir.glob("*.{o,rso}", base: @folder)
  end

  def test_finds_a_library_in_the_folder_that_an_option_names
    write("vendor/include/answer.h", "int answer(void);")
    write("vendor/answer.c", "int answer(void) { return 7; }")
    FileUtils.mkdir(path("vendor/lib"))
    assert_status 0, build("cc", "-shared", "-fPIC", "vendor/answer.c", "-o", "vendor/lib/libanswer.so")
    write("the source/thing.c", "#include <answer.h>\n#define ANSWER answer()\n#{SOURCE}")
    script = 'have_library("answer", "answer", "answer.h") and create_makefile("thing")'
    assert_includes configure(script).stderr, "--with-answer-dir"
    assert_status 0, configure(script, "--with-answer-dir=#{path("vendor")}")
    assert_status 0, build("make")
    assert_prints "7\n", rutile("-I.", "-rthing", "-e", "p ANSWER")
  end

  def test_a_library_for_another_engine_never_runs
    write("foreign.c", "#include <stdlib.h>\n__attribute__((constructor)) void Init_foreign(void) { abort(); }")
    %w[foreign.so foreign.rso].each do |name|
      assert_status 0, build("cc", "-shared", "-fPIC", "foreign.c", "-o", name)
      assert_match(/#{name} was not compiled for this version of Rutile.*LoadError/, requiring("foreign").stderr)
    end
  end

  def test_sources_may_be_named_by_paths_with_spaces
    write("the source/thing.c", SOURCE)
    write("the source/other.c", "int other;\n")
    configure('$srcs = Dir.glob("#{__dir__}/*.c"); create_makefile("thing")') # rubocop:disable Lint/InterpolationCheck
    assert_status 0, build("make")
    assert_status 0, requiring("thing")
  end

  def test_a_missing_function_is_a_load_error
    write("the source/thing.c", "int rb_absent(void);\n#define ANSWER rb_absent()\n#{SOURCE}")
    configure('create_makefile("thing")')
    assert_status 0, build("make")
    assert_match(/undefined symbol: rb_absent, .* Rutile does not have.*LoadError/, requiring("thing").stderr)
  end

  def test_the_executable_exports_nothing_but_the_api
    names = command("nm", "--dynamic", "--defined-only", EXECUTABLE).stdout.scan(/ [TW] (\w+)$/).flatten
    assert_includes names, "rb_define_method"
    assert_empty names.grep_v(/\A(rb_|ruby_|rutile_|onig|st_|strl(cpy|cat)\z|_|data_start\z|main\z)/)
  end

  private

  def configure(script, *options) = rutile(write("the source/extconf.rb", "require 'mkmf'\n#{script}"), *options)
  def requiring(name) = rutile("--disable-gems", "-I.", "-e", "require '#{name}'")
end
