# frozen_string_literal: true

# Socket's constants by name. Programs may write :INET, "AF_INET" or the number, and `inspect` shows names.
module Rutile
  module Sockets
    include Socket::Constants
    extend Socket::Constants

    # The prefix of the options at each level of the internet families, and what errors call that level.
    IP_LEVELS = { IPPROTO_IP => %w[IP_ IP], IPPROTO_IPV6 => %w[IPV6_ IPv6],
                  IPPROTO_TCP => %w[TCP_ TCP], IPPROTO_UDP => %w[UDP_ UDP] }.each_value(&:freeze).freeze

    class << self
      def integer(value)
        return value if value.is_a?(Integer)
        raise TypeError, "no implicit conversion from nil to integer" if value.nil?

        Integer.try_convert(value) or raise TypeError, "no implicit conversion of #{described(value)} into Integer"
      end

      def string(value)
        String.try_convert(value) or raise TypeError, "no implicit conversion of #{described(value)} into String"
      end

      def ip?(family) = family == AF_INET || family == AF_INET6 # rubocop:disable Style/MultipleComparison
      def family(name) = name.nil? ? AF_UNSPEC : number(name, "socket domain", "AF_", "PF_")
      def type(name) = name.nil? ? 0 : number(name, "socket type", "SOCK_")
      def direction(name) = number(name, "shutdown argument", "SHUT_")

      def level(family, name)
        return name if name.is_a?(Integer)
        return number(name, "protocol level", "SOL_", "IPPROTO_") if ip?(family)

        %w[SOCKET SOL_SOCKET].include?(text_of(name)) ? SOL_SOCKET : number(name, "protocol level")
      end

      def option_name(family, level, name)
        return number(name, "socket level option name", "SO_") if level == SOL_SOCKET

        prefix, label = IP_LEVELS[level] if ip?(family)
        prefix ? number(name, "#{label} level option name", prefix) : integer(name)
      end

      def control_type(family, level, name)
        return number(name, "UNIX control message", "SCM_") if level == SOL_SOCKET

        prefix, label = IP_LEVELS[level] if ip?(family)
        prefix ? number(name, "#{label} control message", prefix) : integer(name)
      end

      def number(name, kind, *prefixes)
        text = text_of(name) or return integer(name)
        prefixes.each do |prefix|
          found = NUMBERS[(text.start_with?(prefix) ? text : prefix + text).to_sym]
          return found if found
        end
        raise SocketError, "unknown #{kind}: #{text}"
      end

      def name_of(number, prefix)
        NUMBERS.find { |name, value| value == number && name.start_with?(prefix) }&.first&.name
      end

      def short_name_of(number, prefix) = name_of(number, prefix)&.delete_prefix(prefix)

      # "INET SOCKET LINGER", for an option or a control message.
      def heading(family, level, name, socket_prefix, level_label, name_label)
        prefix = level == SOL_SOCKET ? socket_prefix : (IP_LEVELS.dig(level, 0) if ip?(family))
        level_name = level == SOL_SOCKET ? "SOCKET" : (short_name_of(level, "IPPROTO_") if ip?(family))
        [short_name_of(family, "AF_") || "family:#{family}", level_name || "#{level_label}:#{level}",
         (prefix && short_name_of(name, prefix)) || "#{name_label}:#{name}"].join(" ")
      end

      def interface_label(index) = interface_name(index) || "ifindex:#{index}"

      def sized(data, size, type)
        return data if data.bytesize == size

        raise TypeError, "size differ.  expected as sizeof(#{type})=#{size} but #{data.bytesize}"
      end

      private

      def text_of(name) = name.is_a?(Symbol) ? name.name : (String.try_convert(name) unless name.is_a?(Integer))
      def described(value) = [nil, true, false].include?(value) ? value.inspect : value.class
    end
  end
end
