# frozen_string_literal: true

require_relative "../support/driver"

# Source files as people save them.
class SourceFilesTest < Driver
  def test_a_byte_order_mark_is_skipped
    assert_prints "\"é\"\n", rutile(write("main.rb", "\uFEFFp 'é'"))
  end

  def test_crlf_is_a_newline_in_literals_but_not_in_data
    source = "p <<~A\n  a\nA\np 'x\ny', __LINE__, DATA.read\n__END__\nz\n".gsub("\n", "\r\n")
    assert_prints %("a\\n"\n"x\\ny"\n5\n"z\\r\\n"\n), rutile(write("main.rb", source))
  end

  def test_a_magic_comment_names_the_encoding
    write("latin.rb", "# coding: iso-8859-1\nété = 'é'\nputs été.upcase.encode('UTF-8')".encode("ISO-8859-1").b)
    write("japanese.rb", "# encoding: Shift_JIS\np '表'.bytes".encode("Shift_JIS").b)
    assert_prints "É\n", rutile("latin.rb")
    assert_prints "[149, 92]\n", rutile("japanese.rb")
  end

  def test_paths_and_names_may_have_accents
    write("dé jà/thé.rb", "class Thé; def prêt? = __FILE__[-12..]; end")
    assert_prints "dé jà/thé.rb\n", rutile(write("dé jà/ça.rb", "require_relative 'thé'; puts Thé.new.prêt?"))
  end

  def test_in_the_c_locale_source_is_still_unicode
    write("main.rb", "puts 'é'.upcase; p 'é', RuntimeError.new('é'), Encoding.default_external")
    assert_prints "É\n\"\\u00E9\"\n#<RuntimeError: \\u00E9>\n#<Encoding:US-ASCII>\n",
                  command(RUTILE, "main.rb", env: { "LC_ALL" => "C" })
  end
end
