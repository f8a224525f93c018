# frozen_string_literal: true

# Where this Ruby is installed and what it runs on. It has no entries about compiling C extensions, which Rutile
# cannot load yet.
module RbConfig
  executable = File.realpath("/proc/self/exe")
  major, minor, teeny = RUBY_VERSION.split(".")
  cpu, os = RUBY_PLATFORM.split("-", 2)

  TOPDIR = File.dirname(executable, 2)

  CONFIG = {
    "prefix" => TOPDIR,
    "exec_prefix" => TOPDIR,
    "bindir" => File.dirname(executable),
    "libdir" => File.join(TOPDIR, "lib"),
    "rubylibdir" => File.join(TOPDIR, "lib/rutile/stdlib"),
    "ruby_install_name" => File.basename(executable),
    "RUBY_INSTALL_NAME" => File.basename(executable),
    "RUBY_BASE_NAME" => "rutile",
    "RUBY_PROGRAM_VERSION" => RUBY_VERSION,
    "ruby_version" => "#{major}.#{minor}.0",
    "MAJOR" => major,
    "MINOR" => minor,
    "TEENY" => teeny,
    "PATCHLEVEL" => RUBY_PATCHLEVEL.to_s,
    "arch" => RUBY_PLATFORM,
    "host_cpu" => cpu,
    "host_os" => os,
    "target_cpu" => cpu,
    "target_os" => os,
    "EXEEXT" => "",
    "DLEXT" => "so",
    "SOEXT" => "so",
    "ENABLE_SHARED" => "no",
    "PATH_SEPARATOR" => File::PATH_SEPARATOR
  }.transform_values(&:dup)

  def self.ruby = File.join(CONFIG["bindir"], CONFIG["ruby_install_name"])
end
