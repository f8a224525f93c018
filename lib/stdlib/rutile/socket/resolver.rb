# frozen_string_literal: true

# Name resolution, over the queries of ext/socket/resolver.c. An "endpoint" is an Array of a packed address, a family,
# a type, a protocol and a canonical name.
module Rutile
  module Sockets
    SPECIAL_HOSTS = { "" => "0.0.0.0", "<any>" => "0.0.0.0", "<broadcast>" => "255.255.255.255" }.freeze
    USUAL_PROTOCOLS = { SOCK_STREAM => IPPROTO_TCP, SOCK_DGRAM => IPPROTO_UDP }.freeze

    class << self
      def host_name_from(host)
        return if host.nil?
        return host_text([host].pack("N")) if host.is_a?(Integer)

        host = string(host)
        SPECIAL_HOSTS[host] || host
      end

      def service_from(port) = port.is_a?(Integer) ? port.to_s : port && string(port)

      def endpoints(host, port, family, type, protocol = 0, flags = 0, timeout = nil)
        host = host_name_from(host)
        literal = literal_endpoint(host, port, family, type, protocol) if host && flags.nobits?(AI_CANONNAME)
        return [literal] if literal

        query = [service_from(port), family, type, protocol]
        return endpoints_in(ask_for_addresses(host, *query, flags)) if host.nil? || flags.anybits?(AI_NUMERICHOST)
        return endpoints_in(ask_for_addresses(host, *query, flags | AI_NUMERICHOST)) if literal?(host)
        return scheduled_endpoints(host, query, flags) if Fiber.current_scheduler.respond_to?(:address_resolve)

        endpoints_in(answer_to(ask_for_addresses(host, *query, flags), timeout) { "#{host} port #{port}" })
      end

      def literal?(host) = !pack_literal(host, 0).nil?

      # [host, service]
      def names_of(address, flags)
        code, errno, *names = answer_to(ask_for_names(address, flags)).unpack("i2Z*Z*")
        code.zero? ? names : raise(resolution_error("getnameinfo", code, errno))
      end

      def answer_to(query, timeout = nil)
        return query if query.is_a?(String)

        begin
          raise IO::TimeoutError, "user specified timeout for #{yield}" if timeout && !query.wait_readable(timeout)

          receive(query, LARGEST_ANSWER, 0, nil, nil)
        ensure
          query.close
        end
      end

      def endpoints_in(answer)
        code, errno, rest = answer.unpack("i2a*")
        raise resolution_error("getaddrinfo", code, errno) unless code.zero?

        found = []
        until rest.empty?
          family, type, protocol, size, address, name, rest = rest.unpack("i4a#{ADDRESS_ROOM}Z*a*")
          found << [address.byteslice(0, size), family, type, protocol, (name.freeze unless name.empty?)]
        end
        found
      end

      def resolution_error(call, code, errno = 0)
        return SystemCallError.new(call, errno) if code == EAI_SYSTEM

        error = Socket::ResolutionError.new("#{call}: #{failure_text(code)}")
        error.instance_variable_set(:@error_code, code)
        error
      end

      # What `inspect` adds, where the address does not show what was asked for.
      def given_name(host, port, address)
        host = nil unless host.is_a?(String) && host != literal_of(address)
        port = nil if [0, port_of(address), port_of(address).to_s].include?(port)
        port ? "#{host}:#{port}" : host&.dup
      end

      private

      def literal_endpoint(host, port, family, type, protocol)
        usual = type == SOCK_RAW ? protocol : USUAL_PROTOCOLS[type]
        return unless port.is_a?(Integer) && port.between?(0, 65_535) && usual && (protocol == 0 || protocol == usual)

        address = pack_literal(host, port) or return
        own = family_of(address)
        [address, own, type, usual, nil] if family == AF_UNSPEC || family == own
      end

      def scheduled_endpoints(host, query, flags)
        found = Array(Fiber.current_scheduler.address_resolve(host)).flat_map do |number|
          endpoints_in(ask_for_addresses(number, *query, flags | AI_NUMERICHOST))
        rescue Socket::ResolutionError
          [] # It is of another family.
        end
        found.empty? ? raise(resolution_error("getaddrinfo", EAI_NONAME)) : found
      end
    end
  end
end
