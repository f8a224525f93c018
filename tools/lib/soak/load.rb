# frozen_string_literal: true

require "net/http"

module Soak
  HOST = "127.0.0.1"

  Request = Struct.new(:verb, :path, :form)
  Outcome = Struct.new(:milliseconds, :error)

  def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

  # Requests that are due at even intervals. Latency counts from when one was due rather than sent, so that a pause
  # in the server shows in every request that it held up.
  class Load
    PATIENCE = 10

    def initialize(port, requests, rate:, connections:)
      @requests = requests
      @rate = rate
      @sent = 0
      @connections = Array.new(connections) { connection_to(port) }
    end

    def run(seconds)
      waiting = Queue.new
      senders = @connections.map { |connection| Thread.new { send_all(connection, waiting) } }
      schedule(seconds * @rate, waiting)
      senders.flat_map(&:value)
    end

    private

    # No proxy, and no second try, which would hide an error.
    def connection_to(port)
      Net::HTTP.new(HOST, port, nil).tap do |connection|
        connection.max_retries = 0
        connection.open_timeout = connection.read_timeout = connection.write_timeout = PATIENCE
      end
    end

    def schedule(count, waiting)
      start = Soak.now
      1.upto(count) do |index|
        due = start + index.fdiv(@rate)
        sleep [due - Soak.now, 0].max
        waiting << [@requests[@sent % @requests.size], due]
        @sent += 1
      end
      waiting.close
    end

    def send_all(connection, waiting)
      outcomes = []
      while (request, due = waiting.pop)
        error = Soak.now - due > PATIENCE ? "not sent within #{PATIENCE} seconds" : error_of(connection, request)
        outcomes << Outcome.new((Soak.now - due) * 1000, error && "#{request.verb} #{request.path}: #{error}")
      end
      outcomes
    end

    def error_of(connection, request)
      connection.start unless connection.started?
      headers = { "Content-Type" => "application/x-www-form-urlencoded" } if request.form
      status = connection.send_request(request.verb, request.path, request.form, headers).code
      "status #{status}" if status.to_i >= 400
    rescue StandardError => e
      e.class.name
    end
  end
end
