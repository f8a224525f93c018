# frozen_string_literal: true

require "rbconfig"
require_relative "error"

module RutileReport
  # Running the program. The flags go in the environment, so they reach every Rutile that it starts.
  class Launch
    RUTILE = RbConfig.ruby

    # A terminal sends the first two to the program as well. The rest are meant for it.
    SHARED_SIGNALS = %w[INT QUIT].freeze
    FORWARDED_SIGNALS = %w[TERM HUP USR1 USR2].freeze

    attr_reader :program

    def initialize(words)
      @words = words
      @program = find(words.first) or raise Error.new("#{words.first}: no such file or command",
                                                      status: Error::NOT_FOUND)
    end

    def title = @words.map { RutileReport.utf8(it) }.map { it.match?(/\A[^\s'"]+\z/) ? it : "'#{it}'" }.join(" ")

    # How many of the processes that log are not the program's.
    def overhead = ruby? || rutile? ? 0 : 1

    def run(flags)
      pid = nil
      actions = SHARED_SIGNALS.to_h { [it, proc {}] }
      FORWARDED_SIGNALS.each { |signal| actions[signal] = proc { forward(signal, pid) } }
      trapping(actions) do
        pid = Process.spawn({ "RUTILEOPT" => [*flags, *ENV.fetch("RUTILEOPT", nil)].join(" ") }, *command_line)
        Process.wait2(pid).last
      end
    end

    private

    # A file here, then Rutile's own programs, then the PATH.
    def find(name)
      return name if File.file?(name)
      return if name.include?("/")

      [File.dirname(RUTILE), *ENV.fetch("PATH", "").split(":")]
        .map { File.join(it, name) }.find { File.file?(it) && File.executable?(it) }
    end

    def rutile? = File.identical?(program, RUTILE)

    def ruby?
      start = File.binread(program, 200) || ""
      start.start_with?("#!") ? start[/.*/].match?(/ruby|rutile/) : !start.start_with?("\x7FELF")
    end

    # Any other command is started by a Rutile, so that those which it starts in turn each take a file of their own.
    def command_line
      arguments = @words.drop(1)
      return [[RUTILE, RUTILE], *arguments] if rutile?
      return [RUTILE, "--", program, *arguments] if ruby?

      [RUTILE, "--disable-gems", "-e", "exec ARGV.shift(2), *ARGV", "--", File.expand_path(program), *@words]
    end

    def forward(signal, pid)
      Process.kill(signal, pid) if pid
    rescue Errno::ESRCH
      nil # It has just ended.
    end

    # What nohup or a shell has had ignored stays so, for the program to inherit.
    def trapping(actions)
      previous = actions.to_h { |signal, action| [signal, trap(signal, action)] }
      previous.each { |signal, action| trap(signal, action) if action == "IGNORE" }
      yield
    ensure
      previous&.each { |signal, action| trap(signal, action) }
    end
  end
end
