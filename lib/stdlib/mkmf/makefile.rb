# frozen_string_literal: true

# Writing the Makefile, for GNU make. Its variables and targets have the names that RubyGems, rake-compiler and the
# rules that extconf.rb files add expect.
module MakeMakefile
  # Writes the Makefile for the extension that `require target` will load. A block may rewrite the lines of variables.
  def create_makefile(target, source_folder = nil)
    message("creating Makefile\n")
    source_folder = source_folder ? relative_from(source_folder, "$(srcdir)") : "$(srcdir)"
    sources, objects = sources_and_objects(real_folder(source_folder))
    $target = target
    variables = configuration(source_folder) + target_variables(target, sources, objects, source_folder)
    variables = yield(variables) if block_given?
    rules = [common_rules, installation_rules(source_folder), (building_rules(sources) unless objects.empty?)]
    File.open("Makefile", "w") { it.puts(variables, rules.compact, depend_file_rules(source_folder)) }
    $makefile_created = true
  end

  # The lines of a Makefile that builds nothing.
  def dummy_makefile(source_folder)
    [*configuration(source_folder), "\nall install static install-so install-rb clean distclean:\n\t@:\n"]
  end

  # The lines that set the variables which do not depend on the target.
  def configuration(source_folder)
    searched = [source_folder, *$VPATH].uniq.join(File::PATH_SEPARATOR)
    [folder_variables.merge("VPATH" => searched), tool_variables, flag_variables].map { make_assignments(it) }
  end

  # A `depend` file written for CRuby names its headers, which ours stand in for.
  def depend_rules(text)
    [text.gsub(/\{\$\(\w+\)[^}]*\}/, "").gsub(%r{\$\((?:arch_hdrdir|hdrdir|topdir|top_srcdir)\)/\S+\.h\b}, "")]
  end

  private

  def make_assignments(variables) = "#{variables.map { |name, value| "#{name} = #{value}".rstrip }.join("\n")}\n\n"

  def folder_variables
    installed = %w[prefix exec_prefix bindir libdir includedir datadir rubylibdir rubyarchdir archdir sitedir sitelibdir
                   sitearchdir sitehdrdir].to_h { [it, with_destdir(make_word(RbConfig::CONFIG[it]))] }
    read = { "srcdir" => searchable_srcdir, "topdir" => $topdir, "top_srcdir" => $top_srcdir, "hdrdir" => $hdrdir,
             "arch_hdrdir" => $arch_hdrdir }
    installed.merge(read.transform_values { make_word(it) })
  end

  # No escape keeps make from splitting VPATH at a space, so such a folder is reached through a link.
  def searchable_srcdir
    return $srcdir unless $srcdir.match?(/\s/)

    FileUtils.rm_f(".srcdir")
    File.symlink($srcdir, ".srcdir")
    ".srcdir"
  end

  def tool_variables
    CONFIG.slice(*%w[SHELL CC CXX CPP AR ARFLAGS RANLIB STRIP LDSHARED LDSHAREDXX INSTALL INSTALL_DATA INSTALL_SCRIPT
                     MAKEDIRS RM RMDIRS TOUCH NULLCMD CSRCFLAG EXEEXT OBJEXT LIBEXT DLEXT arch sitearch ruby_version])
          .merge("V" => 0, "Q" => "$(if $(filter 0,$(V)),@)", "ECHO" => "$(if $(Q),@echo,@:)", "empty" => "",
                 "OUTFLAG" => "#{OUTFLAG}$(empty)", "COUTFLAG" => "#{COUTFLAG}$(empty)", "RUBY" => ruby_command,
                 "INSTALL_PROG" => "$(INSTALL) -m 0755", "RM_RF" => CONFIG["RMALL"], "COPY" => CONFIG["CP"])
  end

  def ruby_command = File.file?($ruby) ? make_word($ruby) : $ruby

  def flag_variables
    macros = $extconf_h ? "-DRUBY_EXTCONF_H=\\\"$(RUBY_EXTCONF_H)\\\"" : $defs.join(" ")
    CONFIG.slice(*%w[cflags cxxflags cppflags optflags debugflags CCDLFLAGS]).merge(
      "warnflags" => $warnflags, "RUBY_EXTCONF_H" => $extconf_h, "DEFS" => "", "ARCH_FLAG" => $ARCH_FLAG,
      "INCFLAGS" => "-I. #{$INCFLAGS}", "CPPFLAGS" => "#{macros} #{$CPPFLAGS}",
      "CFLAGS" => "$(CCDLFLAGS) #{$CFLAGS} $(ARCH_FLAG)", "CXXFLAGS" => "$(CCDLFLAGS) #{$CXXFLAGS} $(ARCH_FLAG)",
      "ldflags" => $LDFLAGS, "dldflags" => $DLDFLAGS, "DLDFLAGS" => "$(ldflags) $(dldflags) $(ARCH_FLAG)",
      "LIBPATH" => libpathflag, "LOCAL_LIBS" => $LOCAL_LIBS, "LIBS" => "#{$libs} #{$LIBS}"
    )
  end

  # $objs or $srcs, where the extconf.rb has set them; otherwise every source in the folder.
  def sources_and_objects(folder)
    present = Dir.glob("*.{#{SRC_EXT.join(",")}}", base: folder)
    files = Array($objs || $srcs || present).flat_map { File.exist?(it) ? it : it.split } # A path may have a space.
    objects = files.map do |file|
      "#{($objs ? file : File.basename(file)).sub(/\.\w+\z/, "")}.#{$OBJEXT}"
    end
    abort "Two source files have the same name" if !$objs && objects.uniq != objects
    sources = $srcs || objects.map { |object| source_of(object.sub(/\.\w+\z/, ""), present) }
    $srcs = sources
    $objs = objects
    [sources.map { File.basename(it) }, objects]
  end

  def source_of(stem, present) = present.find { File.basename(it, ".*") == stem } || "#{stem}.c"

  def target_variables(target, sources, objects, source_folder)
    folder, name = File.split(target)
    headers = Dir.glob("*.{#{HDR_EXT.join(",")}}", base: real_folder(source_folder))
    variables = {
      "target_prefix" => folder == "." ? "" : "/#{folder}", "TARGET" => name, "TARGET_NAME" => name[/\A\w+/],
      "TARGET_ENTRY" => "Init_$(TARGET_NAME)", "DLLIB" => objects.empty? ? "" : "$(TARGET).$(DLEXT)",
      "TARGET_SO" => "$(DLLIB)", "STATIC_LIB" => "$(TARGET).$(LIBEXT)", "SRCS" => sources.join(" "),
      "OBJS" => objects.join(" "), "HDRS" => headers.map { "#{source_folder}/#{make_word(it)}" }.join(" "),
      "LOCAL_HDRS" => $headers.join(" "), "CLEANFILES" => $cleanfiles.join(" "),
      "DISTCLEANFILES" => $distcleanfiles.join(" "), "DISTCLEANDIRS" => $distcleandirs.join(" "),
      "ruby_headers" => "$(wildcard $(hdrdir)/*.h $(hdrdir)/ruby/*.h $(hdrdir)/ruby/*/*.h)"
    }
    [make_assignments(variables), make_assignments(install_dirs)]
  end

  def common_rules = <<~MAKE
    all: $(DLLIB)
    install: install-so install-rb
    install-so: all
    site-install: install
    .PHONY: all static install site-install install-so install-rb pre-install-rb clean distclean realclean

    clean:
    \t-$(Q) $(RM_RF) $(DLLIB) $(STATIC_LIB) $(OBJS) $(CLEANFILES)
    distclean realclean: clean
    \t-$(Q) $(RM_RF) Makefile .srcdir $(RUBY_EXTCONF_H) $(DISTCLEANFILES) $(DISTCLEANDIRS)

  MAKE

  def building_rules(sources)
    has_cxx = sources.any? { CXX_EXT.include?(File.extname(it).delete(".")) }
    <<~MAKE

      #{compiling_rules}
      $(OBJS): $(HDRS) $(LOCAL_HDRS) $(RUBY_EXTCONF_H) #{"$(ruby_headers)" unless $hdrdir.match?(/\s/)}

      $(TARGET_SO): $(OBJS) Makefile
      \t$(ECHO) linking shared-object $(patsubst /%,%,$(target_prefix)/$@)
      \t-$(Q) $(RM) $@
      \t$(Q) #{has_cxx ? LINK_SO.sub("$(LDSHARED)", "$(LDSHAREDXX)") : LINK_SO}

      static: $(STATIC_LIB)
      $(STATIC_LIB): $(OBJS)
      \t$(Q) $(RM) $@ && $(AR) $(ARFLAGS) $@ $(OBJS)

      install-so:
      \t$(Q) $(MAKEDIRS) $(RUBYARCHDIR)
      \t$(INSTALL_PROG) $(DLLIB) $(RUBYARCHDIR)
    MAKE
  end

  # Suffix rules, so that those which an extconf.rb adds can replace them.
  def compiling_rules
    commands = [*C_EXT, $ASMEXT].to_h { [it, COMPILE_C] }.merge(CXX_EXT.to_h { [it, COMPILE_CXX] })
    rules = commands.map { |suffix, command| ".#{suffix}.#{$OBJEXT}:\n\t$(ECHO) compiling $<\n\t$(Q) #{command}\n" }
    ".SUFFIXES: #{[*commands.keys, $OBJEXT].map { ".#{it}" }.join(" ")}\n#{rules.join}"
  end

  def depend_file_rules(source_folder)
    path = File.join(real_folder(source_folder), "depend")
    File.file?(path) ? depend_rules(File.read(path)) : []
  end
end
