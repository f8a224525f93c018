# frozen_string_literal: true

# What an extension's extconf.rb uses to examine the system and write a Makefile. Its state is in global variables,
# such as $CFLAGS and $libs, because extconf.rb files read and change those directly.

require "fileutils"
require "rbconfig"
require "shellwords"

require_relative "mkmf/words"
require_relative "mkmf/logging"
require_relative "mkmf/options"
require_relative "mkmf/settings"
require_relative "mkmf/commands"
require_relative "mkmf/probes"
require_relative "mkmf/checks"
require_relative "mkmf/numbers"
require_relative "mkmf/flags"
require_relative "mkmf/libraries"
require_relative "mkmf/installation"
require_relative "mkmf/makefile"
require_relative "mkmf/languages"

MakeMakefile.extend(MakeMakefile)
MakeMakefile.init_mkmf

# As private methods, so that no object seems to respond to them.
Object.include(Module.new do
  include MakeMakefile

  private(*MakeMakefile.instance_methods(false))
end)

at_exit { MakeMakefile.mkmf_failed($PROGRAM_NAME) } if %w[extconf.rb makefile.rb].include?(File.basename($PROGRAM_NAME))
