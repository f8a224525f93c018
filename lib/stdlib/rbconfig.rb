# frozen_string_literal: true

# Where this Ruby is installed, what it runs on, and how to compile extensions for it. Paths follow the executable, so
# an installed tree may be moved.
module RbConfig
  executable = File.realpath("/proc/self/exe")
  major, minor, teeny = RUBY_VERSION.split(".")
  cpu, os = RUBY_PLATFORM.split("-", 2)
  vendor = cpu == "x86_64" ? "pc" : "unknown"
  system = "#{cpu}-#{vendor}-#{os}-gnu"

  TOPDIR = File.dirname(executable, 2)
  DESTDIR = ""
  library = File.realpath("#{TOPDIR}/lib/rutile")
  library_version = "#{major}.#{minor}.0"
  headers = "#{TOPDIR}/include/rutile"

  identity = {
    "ruby_install_name" => "ruby", "RUBY_INSTALL_NAME" => "ruby", "RUBY_BASE_NAME" => "rutile",
    "RUBY_SO_NAME" => "rutile", "RUBY_PROGRAM_VERSION" => RUBY_VERSION, "RUBY_API_VERSION" => "#{major}.#{minor}",
    "ruby_version" => library_version, "MAJOR" => major, "MINOR" => minor, "TEENY" => teeny,
    "PATCHLEVEL" => RUBY_PATCHLEVEL.to_s, "UNICODE_VERSION" => "17.0.0", "UNICODE_EMOJI_VERSION" => "17.0",
    "configure_args" => "", "THREAD_MODEL" => "pthread"
  }

  platform = {
    "arch" => RUBY_PLATFORM, "sitearch" => RUBY_PLATFORM, "platform" => RUBY_PLATFORM,
    "build" => system, "build_cpu" => cpu, "build_vendor" => vendor, "build_os" => "#{os}-gnu", "build_alias" => "",
    "host" => system, "host_cpu" => cpu, "host_vendor" => vendor, "host_os" => "#{os}-gnu", "host_alias" => "",
    "target" => system, "target_cpu" => cpu, "target_vendor" => vendor, "target_os" => os, "target_alias" => "",
    "CROSS_COMPILING" => "no", "PATH_SEPARATOR" => File::PATH_SEPARATOR, "LIBPATHENV" => "LD_LIBRARY_PATH",
    "PRELOADENV" => "LD_PRELOAD", "EXEEXT" => "", "EXECUTABLE_EXTS" => "", "DLEXT" => "rso", "SOEXT" => "so",
    "OBJEXT" => "o", "LIBEXT" => "a", "ASMEXT" => "S"
  }

  folders = {
    "DESTDIR" => DESTDIR, "prefix" => TOPDIR, "exec_prefix" => TOPDIR, "bindir" => File.dirname(executable),
    "sbindir" => "#{TOPDIR}/sbin", "libdir" => "#{TOPDIR}/lib", "libdirname" => "libdir",
    "libexecdir" => "#{TOPDIR}/libexec", "includedir" => "#{TOPDIR}/include", "sysconfdir" => "#{TOPDIR}/etc",
    "localstatedir" => "#{TOPDIR}/var", "datarootdir" => "#{TOPDIR}/share", "datadir" => "#{TOPDIR}/share",
    "mandir" => "#{TOPDIR}/share/man", "ridir" => "#{TOPDIR}/share/ri", "rubylibprefix" => library,
    "rubylibdir" => "#{library}/#{library_version}",
    "rubyarchdir" => "#{library}/#{library_version}/#{RUBY_PLATFORM}",
    "archdir" => "#{library}/#{library_version}/#{RUBY_PLATFORM}",
    "topdir" => "#{library}/#{library_version}/#{RUBY_PLATFORM}",
    "sitedir" => "#{library}/site_ruby",
    "sitelibdir" => "#{library}/site_ruby/#{library_version}",
    "sitearchdir" => "#{library}/site_ruby/#{library_version}/#{RUBY_PLATFORM}",
    "rubyhdrdir" => headers, "rubyarchhdrdir" => headers, "sitehdrdir" => "#{headers}/site_ruby"
  }

  # An extension links with nothing of Rutile's: it finds the C API in the executable that loads it. So no library
  # of these names is installed.
  linking = {
    "LIBRUBY_RELATIVE" => "yes", "ENABLE_SHARED" => "no", "LIBRUBYARG" => "", "LIBRUBYARG_SHARED" => "",
    "LIBRUBY" => "librutile-static.a", "LIBRUBY_A" => "librutile-static.a", "LIBRUBY_SO" => "librutile.so",
    "LIBRUBYARG_STATIC" => "", "LDFLAGS" => "-L.", "DLDFLAGS" => "", "LIBS" => "-lm -lpthread", "DLDLIBS" => "-lc",
    "LDSHARED" => "$(CC) -shared", "LDSHAREDXX" => "$(CXX) -shared", "LIBPATHFLAG" => "-L%1$-s",
    "RPATHFLAG" => "-Wl,-rpath,%1$-s", "GNU_LD" => "yes"
  }

  compiling = {
    "CC" => "cc", "CXX" => "c++", "CPP" => "$(CC) -E", "GCC" => "yes", "CC_VERSION" => "$(CC) --version",
    "CFLAGS" => "$(cflags) -fPIC", "CXXFLAGS" => "$(cxxflags)", "CPPFLAGS" => " $(DEFS) $(cppflags)",
    "cflags" => "$(optflags) $(debugflags) $(warnflags)", "cxxflags" => "$(optflags) $(debugflags)",
    "cppflags" => "", "optflags" => "-O3 -fno-plt", "debugflags" => "-g1", "DEFS" => "", "ARCH_FLAG" => "",
    "warnflags" => "-Wall -Wno-unused-parameter -Wno-parentheses", "WERRORFLAG" => "-Werror", "CCDLFLAGS" => "-fPIC",
    "OUTFLAG" => "-o ", "COUTFLAG" => "-o ", "CSRCFLAG" => "", "CPPOUTFILE" => "-o conftest.i"
  }

  tools = {
    "SHELL" => "/bin/sh", "AR" => "ar", "ARFLAGS" => "rcD ", "AS" => "as", "LD" => "ld", "NM" => "nm",
    "OBJCOPY" => "objcopy", "OBJDUMP" => "objdump", "RANLIB" => "ranlib", "STRIP" => "strip -S -x",
    "PKG_CONFIG" => "pkg-config", "INSTALL" => "install -c", "INSTALL_PROGRAM" => "$(INSTALL)",
    "INSTALL_SCRIPT" => "$(INSTALL)", "INSTALL_DATA" => "$(INSTALL) -m 644", "MAKEDIRS" => "mkdir -p",
    "MKDIR_P" => "mkdir -p", "CP" => "cp", "LN_S" => "ln -s", "RM" => "rm -f", "RMALL" => "rm -fr",
    "RMDIRS" => "rmdir --ignore-fail-on-non-empty -p", "TOUCH" => "touch", "NULLCMD" => ":"
  }

  # As a Makefile would have them, with references such as $(CC).
  MAKEFILE_CONFIG = identity.merge(platform, folders, linking, compiling, tools).transform_values(&:dup)

  # The same, with the references expanded.
  CONFIG = MAKEFILE_CONFIG.transform_values(&:dup)

  # Replaces in `text` each $(name) or ${name} that `config` has, as make would.
  def self.expand(text, config = CONFIG)
    expanded = text.gsub(/\$\$|\$\(([^()]+)\)|\$\{([^{}]+)\}/) do |reference|
      name = Regexp.last_match.captures.compact.first
      next "$" unless name

      config[name] ? expand(config[name].dup, config.except(name)) : reference
    end
    expanded == text ? text : text.replace(expanded)
  end

  def self.ruby = File.join(CONFIG["bindir"], CONFIG["ruby_install_name"])

  commands = linking.merge(compiling, tools)
  commands.each { |name, text| expand(CONFIG[name], commands) if text.include?("$(") }
end

CROSS_COMPILING = nil
