# frozen_string_literal: true

require "json"
require_relative "error"

module RutileReport
  # A JIT log in JSON Lines, read once from start to end.
  class Log
    FORMAT = "rutile-jit-log"
    VERSION = 1
    LONGEST_HEADER = 1024

    # What is wrong with an event that is JSON but not what its name promises.
    class Malformed < StandardError; end

    attr_reader :path

    def initialize(path)
      @path = path
    end

    # Whether it ended in the middle of a line. Ask after reading.
    def cut_off? = @cut_off

    def each_event
      File.open(path, "rb") do |file|
        check_header(file.gets(LONGEST_HEADER))
        file.each_line do |line|
          event = parse(line) or next note_damage(line, file.lineno)
          yield event if event.key?("event")
        rescue Malformed, KeyError, TypeError, NoMatchingPatternError
          raise Error, "#{path}:#{file.lineno}: this event is malformed"
        end
      end
    end

    private

    def parse(line)
      value = JSON.parse(line.force_encoding("UTF-8").scrub, freeze: true)
      value if value.is_a?(Hash)
    rescue JSON::ParserError
      nil
    end

    def check_header(line)
      header = line && parse(line)
      raise Error, "#{path} is a log in text: give --jit-log a name that ends in .jsonl" if line&.start_with?("JIT log")
      raise Error, "#{path} is not a log of Rutile's JIT" unless header && header["format"] == FORMAT
      return if header["version"] == VERSION

      raise Error, "#{path} is a log of version #{header["version"].inspect}, and this Rutile reads version #{VERSION}"
    end

    def note_damage(line, number)
      raise Error, "#{path}:#{number}: this line is not JSON" if line.end_with?("\n")

      @cut_off = true
    end
  end
end
