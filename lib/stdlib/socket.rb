# frozen_string_literal: true

# Sockets. The system calls are in ext/socket, as functions of the internal module Rutile::Sockets, which these files
# add their own helpers to.
require "rutile/socket.so"

class SocketError < StandardError; end

class Socket
  Sockets = Rutile::Sockets
  private_constant :Sockets

  class ResolutionError < SocketError
    attr_reader :error_code
  end
end

require_relative "rutile/socket/names"
require_relative "rutile/socket/addresses"
require_relative "rutile/socket/resolver"
require_relative "rutile/socket/connecting"
require_relative "rutile/socket/addrinfo"
require_relative "rutile/socket/option"
require_relative "rutile/socket/ancillary_data"
require_relative "rutile/socket/basic_socket"
require_relative "rutile/socket/socket"
require_relative "rutile/socket/host"
require_relative "rutile/socket/servers"
require_relative "rutile/socket/ip_socket"
require_relative "rutile/socket/unix_socket"

Socket.tcp_fast_fallback = ENV.fetch("RUBY_TCP_NO_FAST_FALLBACK", "0") == "0"
