# frozen_string_literal: true

require_relative "driver"
require_relative "gem_server"

# The base of tests that install gems. Each has a home folder, a GEM_HOME and a gem source of its own, which offers:
#
#   greeter 1.0   Ruby, with a program
#   adder 1.0     a C extension that needs toolkit in order to build, and the same compiled for CRuby
#   toolkit 1.0
class GemDriver < Driver
  BIN = File.dirname(RUTILE)

  ADDER = {
    "lib/adder.rb" => "require_relative 'adder/native'\n",
    "ext/adder/extconf.rb" => "require 'mkmf'\nrequire 'toolkit'\ncreate_makefile('adder/native')\n",
    "ext/adder/native.c" => <<~C
      #include <ruby.h>
      static VALUE add(VALUE self, VALUE a, VALUE b) { return LONG2NUM(NUM2LONG(a) + NUM2LONG(b)); }
      void Init_native(void) { rb_define_singleton_method(rb_define_module("Adder"), "add", add, 2); }
    C
  }.freeze
  COMPILED_ADDER = { "lib/adder.rb" => ADDER["lib/adder.rb"], "lib/adder/native.so" => "for CRuby" }.freeze

  def setup
    super
    @server = GemServer.new(path("server"))
    publish_greeter("1.0")
    @server.publish("toolkit", "1.0", { "lib/toolkit.rb" => "" })
    @server.publish("adder", "1.0", ADDER, needs: { "toolkit" => "~> 1.0" })
    @server.publish("adder", "1.0", COMPILED_ADDER, platform: PLATFORM)
    write("home/.gemrc", ":sources:\n- #{@server.url}\ngem: --no-document\n")
  end

  def teardown
    @server.close
    super
  end

  private

  def publish_greeter(version)
    @server.publish("greeter", version, { "lib/greeter.rb" => "GREETING = 'hello #{version}'\n",
                                          "bin/greet" => "require 'greeter'\nputs GREETING\n" })
  end

  def environment(bin)
    ENV.keys.grep(/\A(BUNDLE|GEM|RUBY|XDG_)|_proxy\z/i).to_h { |name| [name, nil] }.merge(
      "HOME" => path("home"), "GEM_HOME" => path("gems"), "PATH" => "#{bin}:#{ENV.fetch("PATH")}",
      "BUNDLE_SILENCE_ROOT_WARNING" => "1"
    )
  end

  def program(name, *arguments, bin: BIN, env: {})
    command(File.expand_path(name, bin), *arguments, env: environment(bin).merge(env))
  end

  def succeed(...) = program(...).tap { |result| assert_status 0, result }
  def write_gemfile(*names) = write("Gemfile", "source '#{@server.url}'\n#{names.map { |n| "gem '#{n}'\n" }.join}")
end
