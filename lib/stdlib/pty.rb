# frozen_string_literal: true

# Pseudo-terminals, for running programs that behave differently when they are not at one.
require "rutile/pty.so"

module PTY
  class ChildExited < RuntimeError
    attr_reader :status
  end

  def self.open
    ends = Rutile::Terminals.open(false)
    return ends unless block_given?

    begin
      yield ends
    ensure
      ends.each(&:close)
    end
  end

  # nil while the child runs. Otherwise its status, or with `raises` an exception that has it.
  def self.check(pid, raises = false) # rubocop:disable Style/OptionalBooleanParameter
    status = Process::Status.wait(pid, Process::WNOHANG | Process::WUNTRACED)
    return if status.nil? || status.pid < 0
    return status unless raises

    outcome = ("signaled" if status.signaled?) || ("stopped" if status.stopped?) || "exited"
    error = ChildExited.new("pty - #{outcome}: #{status.pid}")
    error.instance_variable_set(:@status, status)
    raise error
  end

  # Takes what Kernel#spawn does, and gives [reader, writer, pid]. The child leads a new session at the terminal.
  def spawn(*command, **options)
    command << ENV.fetch("SHELL", "/bin/sh") if command.empty?
    master, slave = Rutile::Terminals.open(true)
    begin
      child = [*Rutile::Terminals.split(master), nil]
      child[2] = Rutile::Terminals.spawn(slave, *command, **options)
    ensure
      slave.close
      [master, child&.at(1)].each { it&.close } unless child&.last
    end
    return child unless block_given?

    begin
      yield child
      nil
    ensure
      Process.detach(child.last) unless PTY.check(child.last)
    end
  end
  alias getpty spawn
  module_function :spawn, :getpty
end
