# frozen_string_literal: true

# Where this Ruby is installed and what it runs on. It has no entries about compiling C extensions, which Rutile
# cannot load yet.
module RbConfig
  executable = File.realpath("/proc/self/exe")
  major, minor, teeny = RUBY_VERSION.split(".")
  cpu, os = RUBY_PLATFORM.split("-", 2)

  TOPDIR = File.dirname(executable, 2)
  library = File.realpath("#{TOPDIR}/lib/rutile")
  library_version = "#{major}.#{minor}.0"

  CONFIG = {
    "prefix" => TOPDIR,
    "exec_prefix" => TOPDIR,
    "bindir" => File.dirname(executable),
    "libdir" => File.join(TOPDIR, "lib"),
    "rubylibprefix" => library,
    "rubylibdir" => "#{library}/#{library_version}",
    "rubyarchdir" => "#{library}/#{library_version}/#{RUBY_PLATFORM}",
    "archdir" => "#{library}/#{library_version}/#{RUBY_PLATFORM}",
    "topdir" => "#{library}/#{library_version}/#{RUBY_PLATFORM}",
    "sitedir" => "#{library}/site_ruby",
    "sitelibdir" => "#{library}/site_ruby/#{library_version}",
    "sitearchdir" => "#{library}/site_ruby/#{library_version}/#{RUBY_PLATFORM}",
    "rubyhdrdir" => "#{TOPDIR}/include/rutile",
    "rubyarchhdrdir" => "#{TOPDIR}/include/rutile",
    "sysconfdir" => "#{TOPDIR}/etc",
    "datadir" => "#{TOPDIR}/share",
    "mandir" => "#{TOPDIR}/share/man",
    "ridir" => "#{TOPDIR}/share/ri",
    "LIBRUBY_RELATIVE" => "yes",
    "ruby_install_name" => "ruby",
    "RUBY_INSTALL_NAME" => "ruby",
    "RUBY_BASE_NAME" => "rutile",
    "RUBY_PROGRAM_VERSION" => RUBY_VERSION,
    "ruby_version" => library_version,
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
    "DLEXT" => "rso",
    "SOEXT" => "so",
    "ENABLE_SHARED" => "no",
    "PATH_SEPARATOR" => File::PATH_SEPARATOR
  }.transform_values(&:dup)

  def self.ruby = File.join(CONFIG["bindir"], CONFIG["ruby_install_name"])
end

CROSS_COMPILING = nil
