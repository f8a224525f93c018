# frozen_string_literal: true

# Packed addresses: reading their fields, making them, and showing them. The layouts are Linux's.
module Rutile
  module Sockets
    PATH_ROOM = 108
    IPV4_SIZE = 16
    IPV6_SIZE = 28
    PACKET_TYPES = %w[HOST BROADCAST MULTICAST OTHERHOST OUTGOING LOOPBACK FASTROUTE].freeze

    class << self
      def packed(address) = address.is_a?(Addrinfo) ? address.to_sockaddr : string(address)
      def family_of(address) = address.unpack1("S") || AF_UNSPEC
      def port_of(address) = address.unpack1("n", offset: 2)
      def host_bytes_of(address) = family_of(address) == AF_INET ? address.byteslice(4, 4) : address.byteslice(8, 16)
      def path_of(address) = (address.byteslice(2..) || "").b.sub(/\0+\z/n, "")
      def with_port(address, port) = address.b.bytesplice(2, 2, [port].pack("n"))
      def own_family(socket) = integer_option(socket, SO_DOMAIN)

      # From the 4 or 16 bytes of an IP address.
      def pack_host(bytes) = bytes.bytesize == 4 ? [AF_INET, bytes].pack("Sx2a4x8") : [AF_INET6, bytes].pack("Sx6a16x4")
      def host_text(bytes) = literal_of(pack_host(bytes))

      # A name in the abstract namespace begins with NUL, and its length is part of it.
      def pack_path(path)
        size = path.bytesize
        if size > PATH_ROOM
          raise ArgumentError, "too long unix socket path (#{size} bytes given but #{PATH_ROOM} bytes max)"
        end

        [AF_UNIX, path].pack(size.zero? || path.getbyte(0).zero? ? "Sa*" : "Sa#{PATH_ROOM}")
      end

      def addrinfo(address, family, type, protocol, canonical_name = nil, given_name = nil)
        Addrinfo.allocate.__send__(:fill, address, family, type, protocol, canonical_name, given_name)
      end

      # For an address that `socket` gave.
      def addrinfo_from(socket, address) = addrinfo(address, family_of(address), integer_option(socket, SO_TYPE), 0)

      # ["AF_INET", port, name, number]
      def ip_description(address, looks_up)
        family = family_of(address)
        number = literal_of(address) || names_of(address, NI_NUMERICHOST).first
        name = looks_up ? name_or_number(address, number) : number.dup
        family_name = family == AF_INET ? "AF_INET" : name_of(family, "AF_") || "unknown:#{family}"
        [family_name.dup, port_of(address), name, number]
      end

      def address_text(address)
        return address.empty? ? +"empty-sockaddr" : +"too-short-sockaddr" if address.bytesize < 2

        case (family = family_of(address))
        when AF_UNSPEC then +"UNSPEC"
        when AF_INET then ip_text(address, IPV4_SIZE, "%s:%d", "sockaddr_in")
        when AF_INET6 then ip_text(address, IPV6_SIZE, "[%s]:%d", "sockaddr_in6")
        when AF_UNIX then path_text(path_of(address))
        when AF_PACKET then packet_text(address)
        else (name = name_of(family, "AF_")) ? "#{name} address format unknown" : "unknown address family #{family}"
        end
      end

      private

      def name_or_number(address, number)
        names_of(address, NI_NUMERICSERV).first
      rescue Socket::ResolutionError
        number.dup
      end

      def ip_text(address, size, layout, type)
        return "too-short-#{type} #{address.bytesize} bytes" if address.bytesize < size

        port_of(address).zero? ? literal_of(address) : format(layout, literal_of(address), port_of(address))
      end

      def path_text(path)
        return +"empty-path-AF_UNIX-sockaddr" if path.empty?
        return "UNIX:#{hexadecimal(path)}" unless path.match?(/\A[!-~]+\z/n)

        path.start_with?("/") ? path : "UNIX #{path}"
      end

      def packet_text(address)
        protocol, index, hardware, type, size, bytes = address.ljust(12, "\0").unpack("x2niSCCa*")
        "PACKET[protocol=#{protocol} #{interface_name(index) || index} hatype=#{hardware} " \
          "#{PACKET_TYPES[type] || "pkttype=#{type}"} hwaddr=#{hexadecimal(bytes.byteslice(0, size))}]"
      end

      def hexadecimal(bytes) = bytes.unpack1("H*").scan(/../).join(":")
    end
  end
end
