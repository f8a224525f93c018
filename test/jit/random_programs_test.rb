# frozen_string_literal: true

require_relative "../support/driver"

class RandomProgramsTest < Driver
  def test_a_few_seeds_print_the_same_under_the_jit
    not_emulated "each setting would wait for the C compiler hundreds of times"
    result = tool("jit-cases", "--rutile=#{RUTILE}", "11", "5")
    assert_equal "0 of 5 programs failed\n", result.stdout
  end

  def test_each_kind_of_program_prints_the_same_under_random_settings
    count = HAS_NATIVE_BACK_END ? 32 : 8
    result = tool("jit-cases", "--rutile=#{RUTILE}", "--sample", "100", count.to_s)
    assert_equal "0 of #{count} programs failed\n", result.stdout
  end

  def test_an_engine_that_disagrees_is_reported
    liar = write("liar", "#!/bin/sh\necho \"$1\"\n", mode: 0o755)
    result = tool("jit-cases", "--rutile=#{liar}", "1")
    assert_status 1, result
    assert_includes result.stdout, "- --disable-jit\n+ --jit-call-threshold=1\n"
  end
end
