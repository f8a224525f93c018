# frozen_string_literal: true

# The parts of rutile-report. They are no library: only the command is to be relied on.
module RutileReport
  # Something that the user can put right.
  class Error < StandardError
    TROUBLE = 2
    NOT_FOUND = 127

    attr_reader :status

    def initialize(message, status: TROUBLE)
      super(message)
      @status = status
    end
  end

  def self.utf8(text) = text.dup.force_encoding("UTF-8").scrub { |bytes| bytes.b.dump[1..-2] }

  # A program's own text, made safe for a terminal.
  def self.one_line(text) = utf8(text).gsub(/[\p{Cc}\u2028\u2029]/) { it.dump[1..-2] }

  def self.number(count) = count.round.to_s.gsub(/\B(?=(\d{3})+\z)/, ",")
  def self.counted(count, noun) = "#{number(count)} #{noun}#{"s" unless count == 1}"
end
