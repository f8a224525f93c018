# frozen_string_literal: true

# Ripper is Prism's translation of its own tree into Ripper's events, with what that leaves out.
require "prism"
require "prism/translation/ripper/shim"
require_relative "ripper/token_pattern"

class Ripper
  Version = "0.1.0" # rubocop:disable Naming/ConstantName

  def self.slice(source, pattern, group = 0) = token_match(source, pattern)&.string(group)
  def self.token_match(source, pattern) = TokenPattern.compile(pattern).match(source)
  def self.dedent_string(string, width) = allocate.__send__(:dedent_string, string, width)
end
