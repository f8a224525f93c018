# frozen_string_literal: true

class Socket
  # A control message, which travels beside the bytes of `sendmsg` and `recvmsg`.
  class AncillaryData
    class << self
      def int(family, level, type, number) = new(family, level, type, [Sockets.integer(number)].pack("i"))

      def unix_rights(*ios)
        raise TypeError, "IO expected" unless ios.all?(IO)

        control = new(AF_UNIX, SOL_SOCKET, SCM_RIGHTS, ios.map(&:fileno).pack("i*"))
        control.instance_variable_set(:@unix_rights, ios.freeze) unless ios.empty?
        control
      end

      def ip_pktinfo(address, index, local = address)
        hosts = [host_bytes(address, AF_INET, "addr"), host_bytes(local, AF_INET, "spec_dst")]
        new(AF_INET, IPPROTO_IP, IP_PKTINFO, [Sockets.integer(index), *hosts.reverse].pack("Ia4a4"))
      end

      def ipv6_pktinfo(address, index)
        host = host_bytes(address, AF_INET6, "addr")
        new(AF_INET6, IPPROTO_IPV6, IPV6_PKTINFO, [host, Sockets.integer(index)].pack("a16I"))
      end

      private

      def host_bytes(address, family, role)
        address = Sockets.packed(address)
        name, size = family == AF_INET ? ["AF_INET", Sockets::IPV4_SIZE] : ["AF_INET6", Sockets::IPV6_SIZE]
        raise ArgumentError, "#{role} size different to #{name} sockaddr" unless address.bytesize == size
        raise ArgumentError, "#{role} is not #{name} sockaddr" unless Sockets.family_of(address) == family

        Sockets.host_bytes_of(address)
      end
    end

    attr_reader :family, :level, :type, :data

    def initialize(family, level, type, data)
      @family = Sockets.family(family)
      @level = Sockets.level(@family, level)
      @type = Sockets.control_type(@family, @level, type)
      @data = Sockets.string(data)
    end

    def cmsg_is?(other_level, other_type)
      other_level = Sockets.level(family, other_level)
      Sockets.control_type(family, other_level, other_type) == type && other_level == level
    end

    def int = Sockets.sized(data, 4, "int").unpack1("i")
    def unix_rights = cmsg_is?(SOL_SOCKET, SCM_RIGHTS) ? @unix_rights : unexpected("SCM_RIGHTS")

    def timestamp
      unit = { SCM_TIMESTAMP => :usec, SCM_TIMESTAMPNS => :nsec }[type] if level == SOL_SOCKET && data.bytesize == 16
      unit ? Time.at(*data.unpack("q2"), unit) : unexpected("timestamp")
    end

    def ip_pktinfo
      unexpected("IP_PKTINFO") unless holds?(IPPROTO_IP, IP_PKTINFO, 12)
      index, local, address = data.unpack("Ia4a4")
      [host(address), index, host(local)]
    end

    def ipv6_pktinfo
      unexpected("IPV6_PKTINFO") unless holds?(IPPROTO_IPV6, IPV6_PKTINFO, 20)
      bytes, index = data.unpack("a16I")
      address = host(bytes)
      address = Sockets.addrinfo([address.to_s, index].pack("a24I"), PF_INET6, 0, 0) if address.ipv6_linklocal?
      [address, index]
    end

    def ipv6_pktinfo_addr = ipv6_pktinfo.first
    def ipv6_pktinfo_ifindex = ipv6_pktinfo.last

    def inspect
      heading = Sockets.heading(family, level, type, "SCM_", "cmsg_level", "cmsg_type")
      "#<#{self.class}: #{[heading, *(value_text || data.dump)].join(" ")}>"
    end

    private

    def unexpected(kind) = raise(TypeError, "#{kind} ancillary data expected")
    def holds?(wanted_level, wanted_type, size) = level == wanted_level && type == wanted_type && data.bytesize == size
    def host(bytes) = Sockets.addrinfo(Sockets.pack_host(bytes), bytes.bytesize == 4 ? PF_INET : PF_INET6, 0, 0)

    def value_text
      if holds?(SOL_SOCKET, SCM_RIGHTS, data.bytesize & ~3) then data.unpack("i*")
      elsif holds?(SOL_SOCKET, SCM_CREDENTIALS, 12) then format("pid=%d uid=%d gid=%d (ucred)", *data.unpack("I3"))
      elsif holds?(SOL_SOCKET, SCM_TIMESTAMP, 16) then timestamp.strftime("%F %T.%6N")
      elsif holds?(SOL_SOCKET, SCM_TIMESTAMPNS, 16) then timestamp.strftime("%F %T.%9N")
      elsif holds?(IPPROTO_IP, IP_PKTINFO, 12) then packet_text(*ip_pktinfo)
      elsif holds?(IPPROTO_IPV6, IPV6_PKTINFO, 20) then packet_text(host(data.byteslice(0, 16)), ipv6_pktinfo_ifindex)
      end
    end

    def packet_text(address, index, local = nil)
      [address.ip_address, Sockets.interface_label(index), *("spec_dst:#{local.ip_address}" if local)]
    end
  end
end
