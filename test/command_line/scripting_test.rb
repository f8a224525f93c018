# frozen_string_literal: true

require_relative "../support/driver"

class ScriptingTest < Driver
  def test_lines_are_split_and_counted_across_files
    write("a", "x:1\ny:2\n")
    write("b", "z:3\n")
    code = "BEGIN { sum = 0 }; sum += $F[1].to_i; print $., $F[0]; END { print sum }"
    assert_prints "1x\n2y\n3z\n6\n", rutile("-F:", "-lane", code, "a", "b")
  end

  def test_editing_in_place_keeps_a_backup_and_the_permissions
    write("notes", "one fish\n", mode: 0o640)
    assert_prints "", rutile("-i.old", "-pe", "gsub(/f(ish)/) { $1.upcase }", "notes")
    assert_equal(["one ISH\n", "one fish\n"], %w[notes notes.old].map { |name| File.read(path(name)) })
    assert_equal 0o640, File.stat(path("notes")).mode & 0o777
  end

  def test_records_may_be_paragraphs_or_whole_files
    write("text", "a\nb\n\n\nc\n")
    assert_prints %("a\\nb\\n\\n"\n"c\\n"\n), rutile("-00", "-ne", "p $_", "text")
    assert_prints "8\n", rutile("-0777", "-ne", "p $_.size", "text")
  end

  def test_flags_on_the_first_line_apply_under_either_name
    %w[ruby rutile].each do |name|
      write("script", "#!/#{name} -sw\n# encoding: binary\np [$size, $VERBOSE, ARGV, __LINE__, ''.encoding.name]")
      assert_prints %(["9", true, ["rest"], 3, "ASCII-8BIT"]\n), rutile("script", "-size=9", "rest")
    end
  end

  def test_a_shell_script_may_hold_the_program
    write("bin/both", "#!/bin/sh\nexit 1\n#!ruby\nprint __LINE__, DATA.read\n__END__\n!")
    assert_prints "4!", command(RUTILE, "-S", "both", env: { "RUBYPATH" => "bin" })
    assert_status 1, rutile("-x", write("plain.rb", "print 1"))
  end

  def test_the_command_line_outranks_rubyopt_for_encodings
    code = "print Encoding.default_external, ' ', Encoding.default_internal"
    assert_prints "EUC-JP UTF-8", command(RUTILE, "-Eeuc-jp", "-e", code, env: { "RUBYOPT" => "-Eascii:utf-8" })
  end

  def test_literals_can_be_frozen_by_default
    assert_prints "true", rutile("--enable=frozen-string-literal", "-e", "print 'a'.frozen?")
  end

  def test_a_report_can_be_cut_short
    result = rutile("--backtrace-limit=1", "-e", "def down(n) = n == 0 ? raise('deep') : down(n - 1); down(4)")
    assert_equal ["\tfrom -e:1:in 'Object#down'\n", "\t ... 4 levels...\n"], result.stderr.lines.drop(1)
  end
end
