# frozen_string_literal: true

# Connecting: to one address, and to whichever of a host's addresses answers first.
module Rutile
  module Sockets
    # A listener with a full queue refuses a UNIX connection for now, and no event says when to try again.
    FULL_QUEUE_PAUSE = 0.001

    class << self
      # The block says what failed, for the message.
      def check(errno) = errno == 0 ? 0 : raise(SystemCallError.new(yield, errno))
      def named(call, host, port) = "#{call} for #{host.inspect} port #{port}"
      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      def timed_out(kind, address) = kind.new("user specified timeout for #{address_text(address)}")

      # 0 or an errno. Which `kind` of error running out of time raises depends on the method that the program called.
      def connect(socket, address, timeout = socket.timeout, kind = IO::TimeoutError)
        deadline = timeout && (now + timeout)
        while (errno = start_connecting(socket, address, true)) == Errno::EAGAIN::Errno
          raise timed_out(kind, address) if deadline && now >= deadline

          sleep FULL_QUEUE_PAUSE
        end
        return errno unless [Errno::EINPROGRESS::Errno, Errno::EINTR::Errno].include?(errno)

        finish_connecting(socket, timeout) or raise timed_out(kind, address)
      end

      # The packed address, if nothing has to be looked up. Then there is no need for a Dialer.
      def plain_address(host, port)
        pack_literal(host, port) if host.is_a?(String) && port.is_a?(Integer) && port >> 16 == 0
      end

      # Yields `resource`, and closes it if the block does not finish.
      def preparing(resource)
        yield resource
        prepared = resource
      ensure
        close_all(resource) unless prepared
      end

      # As File.open: with a block, the resource is closed afterwards.
      def lend(resource)
        return resource unless block_given?

        begin
          yield resource
        ensure
          close_all(resource)
        end
      end

      def close_all(resource) = (resource.is_a?(Array) ? resource : [resource]).each { it.close unless it.closed? }
    end

    # Opens a TCP connection. With fast fallback it follows RFC 8305 (Happy Eyeballs): both families are looked up at
    # once, and each address gets a short start before the next joins the race. Without, they are tried in turn.
    class Dialer
      include Socket::Constants

      RESOLUTION_DELAY = 0.05
      ATTEMPT_DELAY = 0.25

      # `describe` makes a message from the failed call and its packed address.
      def initialize(host, port, local_host, local_port, timeout_kind, &describe)
        @host, @port, @timeout_kind, @describe = host, port, timeout_kind, describe
        @locals = Sockets.endpoints(local_host, local_port, AF_UNSPEC, SOCK_STREAM) if local_host || local_port
      end

      def dial(resolv_timeout, connect_timeout, open_timeout, fast_fallback)
        if open_timeout && (resolv_timeout || connect_timeout)
          raise ArgumentError, "Cannot specify open_timeout along with connect_timeout or resolv_timeout"
        end

        @resolv_timeout, @connect_timeout = resolv_timeout, connect_timeout
        @deadline = after(open_timeout)
        name = Sockets.host_name_from(@host)
        fast_fallback && name && !Sockets.literal?(name) && !Fiber.current_scheduler ? race(name) : in_turn
      end

      private

      def after(seconds) = seconds && (Sockets.now + seconds)
      def time_until(*moments) = (first = moments.select(&:itself).min) && [first - Sockets.now, 0].max
      def connect_limit = @connect_timeout || time_until(@deadline)
      def failure = @error || SocketError.new("no appropriate local address")
      def local_for(family) = @locals.find { it[1] == family }&.first

      def in_turn
        Sockets.endpoints(@host, @port, AF_UNSPEC, SOCK_STREAM, 0, 0, @resolv_timeout || time_until(@deadline)).each do
          socket = attempt(it) { |fresh, address| Sockets.connect(fresh, address, connect_limit, @timeout_kind) }
          return socket if socket
        end
        raise failure
      end

      # A new socket, for which the block gave 0; or nil, with the failure noted.
      def attempt((address, family, type, protocol))
        local = @locals && local_for(family)
        return if @locals && !local

        Sockets.preparing(Sockets.open(Socket.allocate, family, type, protocol, "socket(2)")) do |socket|
          Sockets.check(Sockets.bind(socket, local)) { @describe.call("bind(2)", local) } if local
          Sockets.check(yield(socket, address)) { @describe.call("connect(2)", address) }
        end
      rescue SystemCallError, IO::TimeoutError => e
        @error = e
        nil
      end

      def race(name)
        @queries, @attempts, @found = {}, {}, { AF_INET6 => [], AF_INET => [] }
        @found.each_key do |family|
          next if @locals && !local_for(family)

          @queries[Sockets.ask_for_addresses(name, Sockets.service_from(@port), family, SOCK_STREAM, 0, 0)] = family
        end
        @resolved_by = after(@resolv_timeout)
        winner = advance until winner
        winner
      ensure
        Sockets.close_all(@queries.keys + @attempts.keys)
      end

      def untried? = @found.any? { |_, endpoints| endpoints.any? }
      def passed?(moment) = moment && Sockets.now >= moment

      def advance
        start_next while untried? && (!@next_start || passed?(@next_start))
        raise failure if @queries.empty? && @attempts.empty? && !untried?

        moments = [@deadline, untried? && @next_start, @queries.any? && @resolved_by, @attempts.any? && @connected_by]
        answered, settled = IO.select(@queries.keys, @attempts.keys, nil, time_until(*moments)) || [[], []]
        answered.each { take_answer(it) }
        settled.find { connected?(it) } || drop_overdue
      end

      def start_next
        preferred = @last_family == AF_INET6 ? [AF_INET, AF_INET6] : [AF_INET6, AF_INET]
        @last_family = preferred.find { @found[it].any? }
        endpoint = @found[@last_family].shift
        socket = attempt(endpoint) do |fresh, address|
          errno = Sockets.start_connecting(fresh, address, true)
          errno == Errno::EINPROGRESS::Errno ? 0 : errno
        end
        @next_start = socket && after(ATTEMPT_DELAY)
        return unless socket

        @attempts[socket] = endpoint.first
        @connected_by = after(@connect_timeout)
      end

      def take_answer(query)
        family = @queries.delete(query)
        @next_start = @queries.value?(AF_INET6) ? after(RESOLUTION_DELAY) : nil if @attempts.empty?
        @found[family] = Sockets.endpoints_in(Sockets.answer_to(query))
      rescue Socket::ResolutionError => e
        @error = e if @error.nil? || (family == AF_INET && @error.is_a?(Socket::ResolutionError))
      end

      def connected?(socket)
        address = @attempts.delete(socket)
        errno = Sockets.integer_option(socket, SO_ERROR)
        return true if errno == 0

        socket.close
        @error = SystemCallError.new(@describe.call("connect(2)", address), errno)
        @next_start = nil
        false
      end

      def drop_overdue
        raise timeout_error if passed?(@deadline)

        abandon(@queries) if passed?(@resolved_by)
        abandon(@attempts) if passed?(@connected_by)
        nil
      end

      def timeout_error
        return Sockets.timed_out(@timeout_kind, @attempts.values.last) if @attempts.any?

        IO::TimeoutError.new("user specified timeout for #{@host} port #{@port}")
      end

      def abandon(pending)
        @error = timeout_error if pending.any?
        pending.each_key(&:close).clear
      end
    end
  end
end
