# frozen_string_literal: true

class Socket
  # The value of a socket option, as the bytes that the system uses.
  class Option
    TCP_STATES = %w[ESTABLISHED SYN_SENT SYN_RECV FIN_WAIT1 FIN_WAIT2 TIME_WAIT CLOSE CLOSE_WAIT LAST_ACK LISTEN
                    CLOSING].freeze
    private_constant :TCP_STATES

    class << self
      def int(family, level, name, number) = new(family, level, name, [Sockets.integer(number)].pack("i"))
      def byte(family, level, name, number) = new(family, level, name, [Sockets.integer(number)].pack("C"))
      def bool(family, level, name, flag) = int(family, level, name, flag ? 1 : 0)
      def ipv4_multicast_loop(number) = int(AF_INET, IPPROTO_IP, IP_MULTICAST_LOOP, number)
      def ipv4_multicast_ttl(number) = int(AF_INET, IPPROTO_IP, IP_MULTICAST_TTL, number)

      def linger(enabled, seconds)
        enabled = { true => 1, false => 0, nil => 0 }.fetch(enabled) { Sockets.integer(enabled) }
        new(AF_UNSPEC, SOL_SOCKET, SO_LINGER, [enabled, Sockets.integer(seconds)].pack("ii"))
      end
    end

    attr_reader :family, :level, :optname, :data
    alias to_s data

    def initialize(family, level, name, data)
      @family = Sockets.family(family)
      @level = Sockets.level(@family, level)
      @optname = Sockets.option_name(@family, @level, name)
      @data = Sockets.string(data)
    end

    def unpack(template) = data.unpack(template)
    def int = Sockets.sized(data, 4, "int").unpack1("i")
    def byte = Sockets.sized(data, 1, "char").unpack1("c")
    def bool = (data.bytesize == 1 ? byte : int) != 0
    def ipv4_multicast_loop = expecting(IPPROTO_IP, IP_MULTICAST_LOOP, "ipv4_multicast_loop") && int
    def ipv4_multicast_ttl = expecting(IPPROTO_IP, IP_MULTICAST_TTL, "ipv4_multicast_ttl") && int

    def linger
      expecting(SOL_SOCKET, SO_LINGER, "linger")
      enabled, seconds = Sockets.sized(data, 8, "struct linger").unpack("ii")
      [{ 0 => false, 1 => true }.fetch(enabled, enabled), seconds]
    end

    def inspect
      heading = Sockets.heading(family, level, optname, "SO_", "level", "optname")
      "#<#{self.class}: #{heading} #{value_text(heading.split.last(2).join(" ")) || data.dump}>"
    end

    private

    def expecting(wanted_level, name, label)
      (level == wanted_level && optname == name) or raise TypeError, "#{label} socket option expected"
    end

    def fields(template, size) = (yield(*unpack(template)) if data.bytesize == size)

    def value_text(name)
      case name
      when /\ASOCKET (DEBUG|ACCEPTCONN|BROADCAST|REUSEADDR|KEEPALIVE|OOBINLINE|DONTROUTE|(SND|RCV)(BUF|LOWAT))\z/,
           /\AIPV6 (MULTICAST_HOPS|MULTICAST_LOOP|UNICAST_HOPS|V6ONLY)\z/, /\AIP MULTICAST_(TTL|LOOP)\z/, "TCP NODELAY"
        fields("i", 4, &:to_s)
      when "SOCKET TYPE" then fields("i", 4) { Sockets.name_of(it, "SOCK_") || it }
      when "SOCKET ERROR" then fields("i", 4) { "#{SystemCallError.new(it).message} (#{it})" }
      when "SOCKET LINGER"
        fields("ii", 8) { |on, time| "#{{ 0 => "off", 1 => "on" }[on] || "on(#{on})"} #{time}sec" }
      when "SOCKET RCVTIMEO", "SOCKET SNDTIMEO" then fields("q2", 16) { |*time| format("%d.%06dsec", *time) }
      when "SOCKET PEERCRED" then fields("I3", 12) { |*ids| format("pid=%d euid=%d egid=%d (ucred)", *ids) }
      when /\AIP (MULTICAST_IF|ADD_MEMBERSHIP|DROP_MEMBERSHIP)\z/ then ipv4_group_text
      when "IPV6 MULTICAST_IF" then fields("I", 4) { Sockets.interface_label(it) }
      when "IPV6 JOIN_GROUP", "IPV6 LEAVE_GROUP"
        fields("a16I", 20) { |group, index| "#{Sockets.host_text(group)} #{Sockets.interface_label(index)}" }
      when "TCP INFO" then connection_text
      end
    end

    def ipv4_group_text
      return unless [4, 8, 12].include?(data.bytesize)

      *hosts, index = data.bytesize == 12 ? unpack("a4a4i") : [*unpack("a4" * (data.bytesize / 4)), nil]
      [*hosts.map { Sockets.host_text(it) }, *(Sockets.interface_label(index) if index)].join(" ")
    end

    # The start of struct tcp_info. A name that ends in /us or /ms is a time in that unit.
    def connection_text
      names = %w[rto/us ato/us snd_mss rcv_mss unacked sacked lost retrans fackets last_data_sent/ms last_ack_sent/ms
                 last_data_recv/ms last_ack_recv/ms pmtu rcv_ssthresh rtt/us rttvar/us snd_ssthresh snd_cwnd advmss
                 reordering rcv_rtt/us rcv_space total_retrans]
      state, congestion, retransmits, probes, backoff, options, *numbers = unpack("C6a2I#{names.size}")
      return unless numbers.last.is_a?(Integer)

      options = %w[TIMESTAMPS SACK WSCALE ECN ECN_SEEN SYN_DATA].select.with_index { |_, bit| options[bit] == 1 }
      ["state=#{TCP_STATES[state - 1]} ca_state=#{%w[Open Disorder CWR Recovery Loss][congestion]}",
       "retransmits=#{retransmits} probes=#{probes} backoff=#{backoff}",
       "options=#{options.empty? ? 0 : options.join(",")}",
       *names.zip(numbers.drop(1)).map { |name, number| measurement(*name.split("/"), number) }].join(" ")
    end

    def measurement(name, unit = nil, number) # rubocop:disable Style/OptionalArguments
      return "#{name}=#{number}" unless unit

      unit == "us" ? format("%s=%.6fs", name, number / 1e6) : format("%s=%.3fs", name, number / 1e3)
    end
  end
end
