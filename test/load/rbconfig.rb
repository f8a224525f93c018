require "rbconfig"
require "rbconfig/sizeof"

p IO.popen([RbConfig.ruby, "-e", "print RUBY_VERSION"], &:read) == RUBY_VERSION
p RbConfig::SIZEOF["long"], RbConfig::LIMITS["FIXNUM_MAX"], RbConfig::CONFIG["MAJOR"]
