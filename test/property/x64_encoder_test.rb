# frozen_string_literal: true

require "shellwords"
require_relative "../support/driver"

# Builds support/x64_encoder.c around the assembler alone, and runs it.
class X64EncoderTest < Driver
  SOURCES = %w[test/property/support/x64_encoder.c src/jit/x64/assembler.c src/jit/x64/counting.c src/base/arena.c
               src/base/base.c src/base/malloc_stats.c src/base/reserve.c src/base/table.c src/base/vector.c].freeze

  def test_capstone_reads_what_was_meant
    skip "the processor is not x86-64" unless RbConfig::CONFIG["host_cpu"] == "x86_64"
    capstone = command("pkg-config", "--cflags", "--libs", "capstone").stdout.shellsplit
    assert_prints "", command("cc", "-D_GNU_SOURCE", "-I#{ROOT}/src", "-ffunction-sections", "-Wl,--gc-sections",
                              *SOURCES.map { |source| "#{ROOT}/#{source}" }, *capstone, "-o", "encoder")
    assert_prints "100000 instructions agree\n", command(path("encoder"), ENV.fetch("SEED", "1"), "100000")
  end
end
