# frozen_string_literal: true

require_relative "../support/driver"

# A program that goes on doing the same things, however irregular, stops exiting and recompiling.
class SettlingTest < Driver
  STEADY = {
    operand_types: "[1, 2.5, 2**64, 1e300][n % 4] + [n, 0.5][n % 2]",
    overflow: "((2**62) - 3 + (n % 7)) * (n % 3) << (n % 70)",
    divisors: "(n / ((n % 5) - 2) rescue 0)",
    many_classes: "VALUES[n % VALUES.size].to_s",
    many_shapes: "SHAPES[n % SHAPES.size].instance_eval { @last }",
    frozen_objects: "([[1], [2].freeze][n % 2][0] = n) rescue 0",
    indexes: "a = [1, 2]; a[(n % 7) - 2] = a[(n % 9) - 4]; [[], a][n % 2].last",
    intrinsics: "[[1.5, 1e30][n % 2].floor, Math.sqrt([4, 2.0][n % 2]), 'ab'.getbyte(n % 3), [1, 2**64][n % 2].abs]",
    splats: "[].push(*Array.new(n % 10), *[{ a: 1 }].first(n % 2))",
    blocks: "[[1, 2], 3, [4]].each(&BLOCKS[n % BLOCKS.size]) rescue 0",
    case_arms: "case VALUES[n % VALUES.size] when 1 then 1 when :a, nil then 2 else 3 end",
    loop_entries: "x = VALUES[n % 3]; k = n % 3; x += 1 while (k -= 1) >= 0 && x",
    bindings: "2.times { binding if n % 5 == 0 }",
    last_matches: "2.times { 'abc' =~ /b/ && $~ }",
    jumps: "catch(:out) { 3.times { |i| throw :out if i == n % 4; break if n % 3 == 0 } }",
    singletons: "Object.new.tap { |o| def o.own = 1 }.own",
    constants: "[Float, Math][n % 2].const_defined?(:PI) && [Math, Math.dup][n % 2]::PI"
  }.freeze
  PRELUDE = <<~RUBY
    VALUES = [1, 2.5, nil, :a, "b", [], {}, true]
    SHAPES = Array.new(8) { |n| Object.new.tap { |o| [*1..n, :last].each { o.instance_variable_set(:"@v\#{it}", 1) } } }
    BLOCKS = [proc { |a| a }, proc { |a, b| b }, ->(a) { a }, :itself]
  RUBY

  STEADY.each do |name, code|
    define_method(:"test_#{name}") do
      early, late = events("#{PRELUDE}def step(n) = (#{code})\n" \
                           "5.times { |part| warn '-' * part; n = 0; step(n) while (n += 1) < 8000 }")
      assert_includes early, "compiled"
      assert_empty late
    end
  end

  def test_a_loop_that_keeps_redefining_what_it_calls_is_compiled_ever_more_seldom
    early, late = events(<<~RUBY)
      n = 0
      while (n += 1) < 40_000
        warn "----" if n == 20_000
        Object.define_method(:value) { 1 } if n % 20 == 1
        value
      end
    RUBY
    assert_includes early, "compiled from the loop"
    assert_operator late.scan("compiled from the loop").size, :<=, 2
  end

  private

  def events(program)
    result = rutile("--jit-call-threshold=5", "--jit-wait", "--jit-dump=events", write("steady.rb", program))
    assert_status 0, result
    result.stderr.split("----\n", 2)
  end
end
