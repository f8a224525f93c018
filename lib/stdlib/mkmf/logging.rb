# frozen_string_literal: true

module MakeMakefile
  # mkmf.log, which has every command that was run, what it printed, and the programs that it was given.
  module Logging
    @logfile = "mkmf.log"
    @log = nil
    @quiet = false

    class << self
      attr_accessor :quiet

      def log_opened? = !@log.nil? && !@log.closed?

      def log_open
        @log = File.open(@logfile, @log ? "ab" : "wb").tap { it.sync = true } unless log_opened?
        @log
      end

      def log_close = @log&.close

      def logfile(path)
        log_close
        @log = nil
        @logfile = path
      end

      def message(*) = log_open.printf(*)

      # Standard output and error go to the log during the block, for child processes too.
      def open
        originals = [$stdout, $stderr].to_h { [it, it.dup] }
        originals.each_key { it.reopen(log_open) }
        yield
      ensure
        originals&.each do |stream, original|
          stream.reopen(original)
          original.close
        end
      end

      # The block's value, a heading, is logged after what the block itself logs.
      def postpone
        log_open.print(yield(log_open), "--------------------\n\n")
      end
    end
  end

  def message(*)
    return if Logging.quiet && !$VERBOSE

    printf(*)
    $stdout.flush
  end

  # Says what is being checked and what the block finds, and returns that.
  def checking_for(subject, format = nil)
    question = subject.to_s.start_with?("if ") ? "checking #{subject}... " : "checking for #{subject}... "
    message("%s", question)
    Logging.message("%s\n", question)
    found = yield
    answer = format ? format % found : (found && "yes") || "no"
    message("%s\n", answer)
    Logging.message("%s%s\n--------------------\n\n", question, answer)
    found
  end

  def checking_message(target, place = nil, opt = nil)
    places = Array(place).join(",")
    options = Array(opt).join(",")
    [target, ("in #{places}" unless places.empty?), ("with #{options}" unless options.empty?)].compact.join(" ")
  end

  def log_src(source, heading = "checked program was")
    numbered = source.each_line.with_index(1).map { |line, number| "#{number.to_s.rjust(3)}: #{line}" }
    Logging.message("%s:\n/* begin */\n%s\n/* end */\n\n", heading, numbered.join.chomp)
  end

  def mkmf_failed(path)
    return if $makefile_created || File.exist?("Makefile")

    abort <<~TEXT
      *** #{path} failed ***
      No Makefile was written, probably because a library or a header is missing. mkmf.log has the details.
      These options were looked for:
      #{$arg_config.map { |name, default| "\t#{name}#{"=#{default}" if default}" }.uniq.join("\n")}
    TEXT
  end
end
