# frozen_string_literal: true

# The constants and global variables that extconf.rb files read and change.
module MakeMakefile
  RbConfig = ::RbConfig
  CONFIG = RbConfig::MAKEFILE_CONFIG

  C_EXT = %w[c m].freeze
  CXX_EXT = %w[cc mm cxx cpp C].freeze
  SRC_EXT = C_EXT + CXX_EXT
  HDR_EXT = %w[h hpp].freeze

  CONFTEST = "conftest"
  CONFTEST_C = "conftest.c"
  CONFTEST_CXX = "conftest.cc"
  COMMON_HEADERS = +"#include \"ruby.h\"\n"
  COMMON_LIBS = [].freeze
  MAIN_DOES_NOTHING = "int main(int argc, char **argv) { return !!argv[argc]; }"

  OUTFLAG = CONFIG["OUTFLAG"]
  COUTFLAG = CONFIG["COUTFLAG"]
  CSRCFLAG = CONFIG["CSRCFLAG"]
  CPPOUTFILE = CONFIG["CPPOUTFILE"]
  LIBPATHFLAG = CONFIG["LIBPATHFLAG"]
  RPATHFLAG = CONFIG["RPATHFLAG"]
  LIBARG = "-l%s"

  # Some extconf.rb files change these in place.
  COMPILE_C = +"$(CC) $(INCFLAGS) $(CPPFLAGS) $(CFLAGS) $(COUTFLAG)$@ -c $(CSRCFLAG)$<"
  COMPILE_CXX = +"$(CXX) $(INCFLAGS) $(CPPFLAGS) $(CXXFLAGS) $(COUTFLAG)$@ -c $(CSRCFLAG)$<"
  LINK_SO = +"$(LDSHARED) -o $@ $(OBJS) $(LIBPATH) $(DLDFLAGS) $(LOCAL_LIBS) $(LIBS)"
  TRY_LINK = +"$(CC) -o #{CONFTEST} $(INCFLAGS) $(CPPFLAGS) $(CFLAGS) $(src) $(LIBPATH) $(LDFLAGS) $(ARCH_FLAG) " \
              "$(LOCAL_LIBS) $(LIBS)"
  TRY_LINK_CXX = TRY_LINK.sub("$(CC)", "$(CXX)").sub("$(CFLAGS)", "$(CXXFLAGS)")

  def config_string(name, config = CONFIG)
    value = config[name]
    return if value.nil? || value.empty?

    block_given? ? yield(value) : value
  end

  # Starts afresh, as for another extension.
  def init_mkmf(config = CONFIG, rbconfig = RbConfig::CONFIG)
    reset_system
    reset_folders(rbconfig)
    reset_flags(config)
    reset_libraries(config)
    reset_files(config)
    dir_config("opt")
  end

  private

  # Those about other systems, and about building inside CRuby's tree, are never true.
  def reset_system
    $mswin = $mingw = $cygwin = $netbsd = $haiku = $solaris = $nmake = $universal = nil
    $extmk = $enable_shared = $makefile_created = false
    $static = $default_static = $extout = $extout_prefix = $extso = $preload = nil
    $make = with_config("make-prog", ENV.fetch("MAKE", "make"))
    $ruby = arg_config("--ruby", RbConfig.ruby)
    $ignore_error = " 2> /dev/null || true"
  end

  def reset_folders(rbconfig)
    $srcdir = arg_config("--srcdir", File.dirname($0)).dup
    $curdir = arg_config("--curdir", ".")
    $hdrdir = $topdir = $top_srcdir = rbconfig["rubyhdrdir"]
    $arch_hdrdir = rbconfig["rubyarchhdrdir"]
    $libdir, $rubylibdir, $archdir = rbconfig.values_at("libdir", "rubylibdir", "rubyarchdir")
    $sitedir, $sitelibdir, $sitearchdir = rbconfig.values_at("sitedir", "sitelibdir", "sitearchdir")
    $VPATH = ["$(srcdir)"]
    $config_dirs = {}
    RbConfig::CONFIG["srcdir"] = CONFIG["srcdir"] = $srcdir
  end

  def reset_flags(config)
    $CFLAGS, $CXXFLAGS, $CPPFLAGS, $LDFLAGS, $DLDFLAGS, $ARCH_FLAG =
      %w[CFLAGS CXXFLAGS CPPFLAGS LDFLAGS DLDFLAGS ARCH_FLAG].map do |name|
        with_config(name.downcase, arg_config(name, config[name])).dup
      end
    $warnflags = config["warnflags"]
    $INCFLAGS = +"-I$(hdrdir) -I$(srcdir)"
    $defs = []
    $extconf_h = nil
  end

  def reset_libraries(config)
    $LIBS = "#{config["LIBS"]} #{config["DLDLIBS"]}"
    $libs, $LOCAL_LIBS, $LIBRUBYARG, $LIBRUBYARG_SHARED, $LIBRUBYARG_STATIC = Array.new(5) { +"" }
    $DEFLIBPATH = ["."]
    $LIBPATH = []
  end

  def reset_files(config)
    $OBJEXT, $LIBEXT, $EXEEXT, $ASMEXT = config.values_at("OBJEXT", "LIBEXT", "EXEEXT", "ASMEXT").map(&:dup)
    $objs = $srcs = nil
    $headers = []
    $INSTALLFILES = []
    $NONINSTALLFILES = [/~\z/, /\A\.?#/, /\.(bak|orig|rej|la|lo|o)\z/i]
    $cleanfiles = ["mkmf.log"]
    $distcleanfiles = []
    $distcleandirs = []
  end
end
