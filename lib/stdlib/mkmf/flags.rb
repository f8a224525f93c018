# frozen_string_literal: true

# Trying and adding the flags of the compiler and the linker.
module MakeMakefile
  def werror_flag(opt = nil) = [opt, CONFIG["WERRORFLAG"]].compact.join(" ")

  def with_werror(opt, options = nil)
    options = options.to_h
    yield(options[:werror] ? werror_flag(opt) : opt, options.except(:werror))
  end

  def try_cppflags(flags, werror: true, **) = try_header(MAIN_DOES_NOTHING, flags, werror:, **)
  def try_cflags(flags, werror: true, **) = try_compile(MAIN_DOES_NOTHING, flags, werror:, **)
  def try_ldflags(flags, werror: false, **) = try_link(MAIN_DOES_NOTHING, "", ldflags: flags, werror:, **)

  # Each of these three keeps the flags only if the block is true.
  def with_cppflags(flags)
    before = $CPPFLAGS
    $CPPFLAGS = flags.dup
    kept = yield
  ensure
    $CPPFLAGS = before unless kept
  end

  def with_cflags(flags)
    before = $CFLAGS
    $CFLAGS = flags.dup
    kept = yield
  ensure
    $CFLAGS = before unless kept
  end

  def with_ldflags(flags)
    before = $LDFLAGS
    $LDFLAGS = flags.dup
    kept = yield
  ensure
    $LDFLAGS = before unless kept
  end

  # Each of these three adds those of the flags that work.
  def append_cppflags(flags, **)
    Array(flags).each { |flag| $CPPFLAGS += " #{flag}" if flag_accepted?(flag, "CPPFLAGS") { try_cppflags(flag, **) } }
  end

  def append_cflags(flags, **)
    Array(flags).each { |flag| $CFLAGS += " #{flag}" if flag_accepted?(flag, "CFLAGS") { try_cflags(flag, **) } }
  end

  def append_ldflags(flags, **)
    Array(flags).each { |flag| $LDFLAGS += " #{flag}" if flag_accepted?(flag, "LDFLAGS") { try_ldflags(flag, **) } }
  end

  private

  def flag_accepted?(flag, variable, &) = checking_for("whether #{flag} is accepted as #{variable}", &)
end
