# frozen_string_literal: true

# Socket's questions about hosts, services and this machine's interfaces.
class Socket
  # One address of a network interface.
  class Ifaddr
    private_class_method :new

    attr_reader :name, :ifindex, :flags

    def initialize(name, index, flags, address, netmask, other_end)
      @name, @ifindex, @flags, @address, @netmask, @other_end = name, index, flags, address, netmask, other_end
    end

    def addr = addrinfo(@address)
    def netmask = addrinfo(@netmask)
    def broadaddr = (addrinfo(@other_end) if flags.anybits?(IFF_BROADCAST))
    def dstaddr = (addrinfo(@other_end) if flags.anybits?(IFF_POINTOPOINT))

    def inspect
      addresses = { "" => addr, "netmask=" => netmask, "broadcast=" => broadaddr, "dstaddr=" => dstaddr }.compact
      "#<#{self.class} #{[name, *flag_text, *addresses.map { |label, at| label + at.inspect_sockaddr }].join(" ")}>"
    end

    private

    def addrinfo(address) = address && Sockets.addrinfo(address, Sockets.family_of(address), 0, 0)

    def flag_text
      bits = (0...flags.bit_length).map { 1 << it }.select { flags.anybits?(it) }
      named, unnamed = bits.partition { Sockets.name_of(it, "IFF_") }
      return unless bits.any?

      [*named.map { Sockets.short_name_of(it, "IFF_") }, *("0x#{unnamed.sum.to_s(16)}" if unnamed.any?)].join(",")
    end
  end

  class << self
    def gethostname = Sockets.host_name
    def getifaddrs = Sockets.interfaces.map { Ifaddr.__send__(:new, *it) }
    def ip_address_list = getifaddrs.filter_map { it.addr if it.flags.anybits?(IFF_UP) }.select(&:ip?)

    def getaddrinfo(host, port, family = nil, type = nil, protocol = nil, flags = nil, reverse_lookup = nil)
      looks_up = Sockets.looks_up?(reverse_lookup, self)
      found = Sockets.endpoints(host, port, Sockets.family(family), Sockets.type(type), Sockets.integer(protocol || 0),
                                Sockets.integer(flags || 0))
      found.map do |address, *kind, canonical_name|
        description = Sockets.ip_description(address, looks_up)
        description[2] = canonical_name.dup if canonical_name
        description + kind
      end
    end

    def getnameinfo(address, flags = nil)
      flags = Sockets.integer(flags || 0)
      packed = address.is_a?(Addrinfo) ? address.to_sockaddr : String.try_convert(address)
      Sockets.names_of(packed || packed_from_parts(address, flags), flags)
    end

    def getservbyname(service, protocol = nil)
      service, protocol = Sockets.string(service), protocol || "tcp"
      Sockets.port_of_service(service, protocol) || Integer(service, exception: false) or
        raise SocketError, "no such service #{service}/#{protocol}"
    end

    def getservbyport(port, protocol = nil)
      port, protocol = Sockets.integer(port), protocol || "tcp"
      unless port.between?(0, 65_535)
        raise RangeError, "integer #{port} too #{port < 0 ? "small" : "big"} to convert into 'int16_t'"
      end

      Sockets.service_at_port(port, protocol) or raise SocketError, "no such service for port #{port}/#{protocol}"
    end

    def gethostbyname(host)
      warn "Socket.gethostbyname is deprecated; use Addrinfo.getaddrinfo instead.", uplevel: 1
      Sockets.host_entry(host) { Sockets.host_bytes_of(it) }
    end

    def gethostbyaddr(bytes, family = nil)
      warn "Socket.gethostbyaddr is deprecated; use Addrinfo#getnameinfo instead.", uplevel: 1
      own_family = { 4 => AF_INET, 16 => AF_INET6 }[(bytes = Sockets.string(bytes)).bytesize]
      raise SocketError, "host not found" unless own_family && (family.nil? || Sockets.family(family) == own_family)

      [Sockets.names_of(Sockets.pack_host(bytes), NI_NAMEREQD).first, [], own_family, bytes.b]
    rescue ResolutionError
      raise SocketError, "host not found"
    end

    private

    # From [family, port, host] or [family, port, name, number].
    def packed_from_parts(address, flags)
      parts = Array.try_convert(address) or raise TypeError, "expecting String or Array"
      raise ArgumentError, "array size should be 3 or 4, #{parts.size} given" if parts.size < 3

      family, port, name, number = parts
      type = flags.anybits?(NI_DGRAM) ? SOCK_DGRAM : SOCK_STREAM
      Sockets.endpoints(number || name, port, Sockets.family(family), type, 0, number ? AI_NUMERICHOST : 0).first.first
    end
  end
end

module Rutile
  module Sockets
    class << self
      # `owner` is the socket or the class whose setting is the default.
      def looks_up?(choice, owner)
        case choice
        when nil then !owner.do_not_reverse_lookup
        when true, :hostname then true
        when false, :numeric then false
        when Symbol then raise ArgumentError, "invalid reverse_lookup flag: #{choice.inspect}"
        else raise TypeError, "wrong argument type #{choice.class} (expected Symbol)"
        end
      end

      # [name, aliases, family, *addresses], with each address as the block makes it.
      def host_entry(host)
        found = endpoints(host, nil, AF_UNSPEC, SOCK_STREAM, 0, AI_CANONNAME)
        _, family, _, _, name = found.first
        [(name || host_name_from(host)).dup, [], family, *found.filter_map { yield it[0] if it[1] == family }]
      end
    end
  end
end
