# frozen_string_literal: true

require "set"

# Times a benchmark's block a fixed number of times, then prints a digest of what it computed.
#
# It has the interface of ruby-bench's harness, whose programs find it through -I. Since the number of iterations is
# fixed, two correct engines end in the same state.
module Harness
  WARMUP = Integer(ENV.fetch("BENCH_WARMUP", "5"))
  ITERATIONS = Integer(ENV.fetch("BENCH_ITERATIONS", "5"))
  SOURCE = File.read($PROGRAM_NAME)

  # A hash of an object and all that it refers to, which is the same in every engine and process.
  class Digest
    MODULUS = (1 << 52) - 47

    def self.of(object) = new.add(object).value

    attr_reader :value

    def initialize
      @value = 0
      @seen = {}.compare_by_identity
    end

    def add(object)
      case object
      when String then add_text(object)
      when Numeric, Symbol, Module, true, false, nil then add_text(object.inspect)
      else add_composite(object)
      end
      self
    end

    private

    def add_text(text)
      text.each_byte { |byte| @value = ((@value * 257) + byte + 1) % MODULUS }
      @value = (@value * 257) % MODULUS
    end

    def add_composite(object)
      return add(@seen[object]) if @seen.key?(object)

      @seen[object] = @seen.size
      parts = parts_of(object)
      add_text("#{object.class.name} #{parts.size}")
      parts.each { |part| add(part) }
    end

    def parts_of(object)
      case object
      when Array, Hash, Struct, Set then object.to_a
      when Range then [object.begin, object.end, object.exclude_end?]
      else object.instance_variables.sort.map { |name| object.instance_variable_get(name) }
      end
    end
  end

  def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

  # What the program keeps in the top-level constants that its own file assigns.
  def self.state
    names = SOURCE.scan(/^([A-Z]\w*) *=/).flatten.select { |name| Object.const_defined?(name) }
    names.map { |name| Object.const_get(name) }.grep_v(Module)
  end

  # A block that ends in a loop returns what it looped over, such as the 10 of `10.times`, and that proves nothing.
  def self.computed?(result)
    return false if [nil, true, false].include?(result) || state.any? { |constant| constant.equal?(result) }

    !(result.is_a?(Integer) && SOURCE.delete("_").include?(result.to_s))
  end

  def self.run
    state_before = Digest.of(state)
    result = nil
    seconds = Array.new(WARMUP + ITERATIONS) do
      start = now
      result = yield
      now - start
    end
    puts "seconds: #{seconds.last(ITERATIONS).join(" ")}"
    puts "result: #{Digest.of(result)}" if computed?(result)
    state_after = Digest.of(state)
    puts "state: #{state_after}" if state_after != state_before
  end
end

def run_benchmark(*, &block) = Harness.run(&block)

# ruby-bench calls this for the sake of its Ractor harness.
def make_shareable(object, **) = object

# Installs and activates the Gemfile in the current folder, with the tools of the engine that is running.
def use_gemfile(extra_setup_cmd: nil)
  require "bundler"
  tools = { "PATH" => "#{File.dirname(RbConfig.ruby)}:#{ENV.fetch("PATH")}" }
  ["bundle check 2> /dev/null || bundle install", *extra_setup_cmd].each do |command|
    system(tools, command, out: :err, exception: true)
  end
  Bundler.setup
end

Random.srand(1337)
