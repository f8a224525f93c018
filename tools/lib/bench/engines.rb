# frozen_string_literal: true

require_relative "programs"

# The commands that are compared, and the order that they run in.
module Bench
  RUTILE = File.expand_path("../../../build/bin/rutile", __dir__)

  # What the command says of itself with -v, or nil if it does not accept its flags.
  def self.version(engine)
    result = Command.run(*engine, "-v", timeout: 30)
    result.stdout.chomp if result.success?
  rescue SystemCallError => e
    raise Failure, "cannot run #{engine.first}: #{e.message}"
  end

  def self.describe(engines) = engines.map { |engine| "#{engine.join(" ")}: #{version(engine)}" }

  # Whether it knows the syntax of the programs in bench/recent.
  def self.recent?(ruby) = Gem::Version.new(version([ruby]).to_s[/\d+\.\d+/] || "0") >= Gem::Version.new("3.4")

  def self.with_yjit(ruby)
    return [ruby, "--yjit"] if version([ruby, "--yjit"])&.include?("+YJIT")

    puts "#{ruby} has no YJIT, so Rutile is compared with its interpreter. Choose another with RUBY=path."
    [ruby]
  end

  # For each engine, what the block gave in each round. Which goes first alternates, so that a machine that drifts
  # favours neither.
  def self.interleave(engines, rounds, &block)
    Array.new(rounds) { |round| engines.rotate(round).map(&block).rotate(-round) }.transpose
  end
end
