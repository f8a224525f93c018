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
    constants: "[Float, Math][n % 2].const_defined?(:PI) && [Math, Math.dup][n % 2]::PI",
    raw_slots: "BOX.item = VALUES[n % 3]; Box.new([0.5, nil][n % 2]).item",
    late_boxing: "(BOXES[n % 50].item = n > 4000 ? n : 0.5) && BOXES[n * 7 % 50].item + Box.new(0.5).item",
    short_lived_objects: "a = Box.new(n); b = n.odd? ? a : Box.new(0.5); $kept = b if n % 97 == 0; a.item + b.item",
    structs: "PAIR.new(*[0.5, n, nil].first(n % 3)).left; PAIR.new(VALUES[n % 3], 0.5).right",
    data: "POINT.new(x: VALUES[n % 3], y: 0.5).with(y: VALUES[n % 2]).y",
    rescues: "begin; Integer(%w[1 x][n % 2]); raise IOError if n % 3 == 0; rescue ArgumentError, IOError; 0; end",
    rescues_in_blocks: "3.times { |i| 1 / (n % 3 - i) rescue next }",
    ensures: "(begin; 2.times { raise IOError if n % 4 == it }; ensure; $kept = n; end) rescue 0",
    retries: "k = 0; begin; raise IOError if (k += 1) < n % 3; rescue IOError; retry; end",
    breaks_across_units: "[1, 2].each_slice(1) { break if n.odd?; return if n % 4 == 0 }",
    jumps_past_a_rescue: "catch(:out) { method(:tidily).call { n.odd? ? break : throw(:out) } }",
    jumps_through_loops_in_ensure: "[1].each { begin; break; ensure; i = 0; i += 1 while i < 2; end }",
    jumps_out_of_files: "File.open(File::NULL) { n.odd? ? break : return }",
    kind_tests_beside_extend: "Object.new.extend(Comparable); BOX.is_a?(Comparable)",
    returns_from_defined_methods: "method(:defined_by_block).call(n)",
    jumps_under_instance_eval: "n.odd? ? instance_eval { [1].each { return } } : instance_exec { break }",
    returns_through_inlined_blocks: "method(:tidily).call { [1, 2].each { return } }",
    kind_tests: "case VALUES[n % VALUES.size] when Integer, Box then 1 when Numeric then 2 when Enumerable then 3 end",
    names: "BOX.send(%i[item class itself hash frozen? nil?][n % 6])",
    many_selves: "KINDS[n % KINDS.size].sum + KINDS[n % 2].sum",
    keywords: "gather(n, a: 1, **[{}, { b: 2 }][n % 2]) + gather(c: n)",
    characters: "s = ['ab', 'éa', 'a'.b, ''][n % 4]; s[n % 3] == 'a' ? s.dup << [65, 'c', 66][n % 3] : s.size",
    hash_keys: "h = Hash.new(0); h[VALUES[n % VALUES.size]] += 1; h[:a] + h.fetch(n, 0)",
    ranges: "(VALUES[n % 3]..9).cover?(n % 12) && (n % 5).clamp(1, [3, 2.5][n % 2])",
    divisions: "[n, -n, 2**62 - n, 2**64][n % 4].divmod([7, -7, 0.5][n % 3])"
  }.freeze
  PRELUDE = <<~RUBY
    VALUES = [1, 2.5, nil, :a, "b", [], {}, true]
    SHAPES = Array.new(8) { |n| Object.new.tap { |o| [*1..n, :last].each { o.instance_variable_set(:"@v\#{it}", 1) } } }
    BLOCKS = [proc { |a| a }, proc { |a, b| b }, ->(a) { a }, :itself]
    Box = Class.new { attr_accessor :item; def initialize(item) = @item = item }
    BOX, *BOXES = Array.new(51) { Box.new(0.5) }
    PAIR = Struct.new(:left, :right)
    POINT = Data.define(:x, :y)
    Summing = Class.new { def sum = part + part + part + part }
    KINDS = Array.new(3) { |n| Class.new(Summing) { define_method(:part) { n } }.new }
    def gather(*, **options) = options.size
    def tidily = (begin; yield; rescue IOError; 0; ensure; $kept = 1; end)
    Object.define_method(:defined_by_block) { |n| return 1 if n.odd?; [1].each { return 2 } }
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
