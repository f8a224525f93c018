# frozen_string_literal: true

require_relative "harness"

# Times a table of cases, one expression a line, on a small and a large input. docs/benchmarks.md has the method.
#
# Only the cases whose "Class: expression" contains one of ARGV are run, if any is given.
module CoreCases
  SIZES = [8, 4000].freeze
  BATCH_SECONDS = Float(ENV.fetch("BENCH_BATCH_MS", "6")) / 1000
  CALLS_TO_COMPILE = 40 # YJIT compiles a method at its 30th call, and never while it runs.
  SYLLABLES = %w[ka lo mi ra ten su vo plen di ba nor e].freeze

  def self.integers(size) = Array.new(size) { |i| ((i + 1) * 7919) % 10_007 }
  def self.floats(size) = integers(size).map { |n| n / 7.0 }
  def self.words(size) = integers(size).map { |n| n.digits(12).map { |digit| SYLLABLES[digit] }.join }

  def self.records(size)
    words(size).zip(integers(size), floats(size)).map do |word, id, price|
      { "id" => id, "name" => word, "price" => price, "sold" => id.odd?, "tags" => word.chars.first(2),
        "note" => id.even? ? "<#{word}> & more" : "plain #{word}" }
    end
  end

  def self.now = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)

  # Each case gets code of its own, so that no call site sees two of them.
  def self.compile(expression, names)
    Class.new.tap { |runner| runner.class_eval(<<~RUBY, __FILE__, __LINE__ + 1) }.new
      def once(#{names}) = (#{expression}) # def once(text) = (text.upcase)

      def repeat(remaining, #{names})      # def repeat(remaining, text)
        @result = once(#{names}) while (remaining -= 1) >= 0
        @result
      end
    RUBY
  end

  def self.time(runner, count, inputs)
    start = now
    runner.repeat(count, *inputs)
    now - start
  end

  # Finding how many calls fill a batch is also the warm-up.
  def self.seconds_per_call(runner, inputs)
    count = 1
    count *= 2 while time(runner, count, inputs) < BATCH_SECONDS / 2
    time(runner, count * 2, inputs) / (count * 2)
  end

  def self.measure(expression, inputs_by_size)
    names = inputs_by_size.first.keys & expression.scan(/\w+/).map(&:to_sym)
    small, large = inputs_by_size.map { |inputs| inputs.values_at(*names) }
    runner = compile(expression, names.join(", "))
    CALLS_TO_COMPILE.times { runner.repeat(1, *small) }
    seconds = [small, large].map { |inputs| seconds_per_call(runner, inputs) }
    [*seconds, Harness::Digest.of([small, large].map { |inputs| runner.repeat(1, *inputs) })]
  end

  # The block gives the inputs of one size, by name. A case must leave them as it found them.
  def self.run(title, table, &inputs)
    inputs_by_size = SIZES.map { |size| instance_exec(size, &inputs) }
    table.each_line(chomp: true) do |expression|
      name = "#{title}: #{expression}"
      next unless ARGV.empty? || ARGV.any? { |part| name.include?(part) }

      puts [name, *measure(expression, inputs_by_size)].join("\t")
    end
  end
end
