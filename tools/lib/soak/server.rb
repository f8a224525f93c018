# frozen_string_literal: true

require "socket"
require_relative "../command"
require_relative "load"

module Soak
  Failure = Class.new(StandardError)

  # The command under load, and the processes that it starts.
  class Server
    TIME_TO_START = 120
    TIME_TO_STOP = 10

    attr_reader :port

    def self.run(command, log:)
      server = new(command, log)
      server.wait_until_listening
      yield server
    ensure
      server&.stop
    end

    def initialize(command, log)
      @port = TCPServer.open(HOST, 0) { |unused| unused.addr[1] }
      @pid = Process.spawn({ "PORT" => port.to_s }, [command.first] * 2, *command.drop(1),
                           in: File::NULL, %i[out err] => [log, "w"], pgroup: true)
      @waiter = Process.detach(@pid)
    end

    def wait_until_listening
      deadline = Soak.now + TIME_TO_START
      until listening?
        check_running
        raise Failure, "nothing listens on #{HOST}:#{port} after #{TIME_TO_START} seconds" if Soak.now > deadline

        sleep 0.1
      end
    end

    # PSS divides a page among the processes that share it, so the sum counts it once.
    def megabytes
      check_running
      family(@pid).sum { |pid| read("/proc/#{pid}/smaps_rollup")[/^Pss: +(\d+)/, 1].to_i } / 1024.0
    end

    def stop
      Process.kill(:TERM, @pid) if @waiter.alive?
      @waiter.join(TIME_TO_STOP)
    ensure
      Command.kill_group(@pid)
    end

    private

    def listening?
      TCPSocket.open(HOST, port) { true }
    rescue Errno::ECONNREFUSED
      false
    end

    def check_running
      raise Failure, "the server #{Command::Result.new("", "", @waiter.value).ending}" unless @waiter.alive?
    end

    def family(pid)
      children = Dir["/proc/#{pid}/task/*/children"].flat_map { |path| read(path).split }
      [pid, *children.flat_map { |child| family(child) }]
    end

    def read(path)
      File.read(path)
    rescue Errno::ENOENT, Errno::ESRCH
      "" # It has just ended.
    end
  end
end
