# frozen_string_literal: true

# Making and running command lines. They are text for the shell, because that is what $CFLAGS and its kin hold.
module MakeMakefile
  def conftest_source = CONFTEST_C

  def cc_config(_opt = "")
    folders = { "hdrdir" => $hdrdir, "arch_hdrdir" => $arch_hdrdir, "top_srcdir" => $top_srcdir, "srcdir" => $srcdir }
    RbConfig::CONFIG.merge(folders.transform_values { make_word(it) })
  end

  def cc_command(opt = "")
    RbConfig.expand("$(CC) #{$INCFLAGS} #{$CPPFLAGS} #{$CFLAGS} #{$ARCH_FLAG} #{opt} -c #{CONFTEST_C}", cc_config(opt))
  end

  def cpp_command(output, opt = "")
    RbConfig.expand("$(CPP) #{$INCFLAGS} #{$CPPFLAGS} #{$CFLAGS} #{opt} #{conftest_source} #{output}", cc_config(opt))
  end

  # The probe library has the names of the C API, which a real extension finds in the executable.
  def link_config(ldflags, opt = "", libpath = $DEFLIBPATH | $LIBPATH)
    probe_library = make_word(File.join(RbConfig::TOPDIR, "lib/librutile-probe.a"))
    cc_config(opt).merge(
      "src" => conftest_source, "INCFLAGS" => $INCFLAGS, "CPPFLAGS" => $CPPFLAGS, "CFLAGS" => $CFLAGS,
      "CXXFLAGS" => $CXXFLAGS, "ARCH_FLAG" => $ARCH_FLAG, "LDFLAGS" => "#{$LDFLAGS} #{ldflags}",
      "LIBPATH" => libpathflag(libpath), "LOCAL_LIBS" => "#{$LOCAL_LIBS} #{$libs}",
      "LIBS" => "#{opt} #{probe_library} #{$LIBS}"
    )
  end

  def link_command(ldflags, *) = RbConfig.expand(TRY_LINK.dup, link_config(ldflags, *))

  def libpathflag(libpath = $DEFLIBPATH | $LIBPATH)
    libpath.map do |folder|
      flags = folder == "." ? LIBPATHFLAG : "#{LIBPATHFLAG} #{RPATHFLAG}"
      " #{flags % folder.quote}"
    end.join
  end

  def libpath_env
    name = CONFIG["LIBPATHENV"]
    { name => [*($DEFLIBPATH | $LIBPATH).map { RbConfig.expand(it.dup) }, *ENV.fetch(name, nil)].join(":") }
  end

  # Whether the command succeeds; with `werror`, without a word on standard error either.
  def xsystem(command, werror: false)
    environment, *words = logged_command(command)
    log = Logging.log_open
    return system(environment, *words, out: log, err: log) unless werror

    complaints = IO.pipe do |reader, writer|
      child = spawn(environment, *words, out: log, err: writer)
      writer.close
      reader.read.tap { Process.wait(child) }
    end
    log.write(complaints)
    $?.success? && complaints.empty?
  rescue Errno::ENOENT
    false
  end

  def xpopen(command, *mode, &)
    environment, *words = logged_command(command)
    IO.popen(environment, command.is_a?(Array) ? words : words.first, *mode, err: Logging.log_open, &)
  end

  def find_executable(name, path = nil) = checking_for(checking_message(name, path)) { find_executable0(name, path) }

  def find_executable0(name, path = nil)
    folders = (path || ENV.fetch("PATH", "/usr/local/bin:/usr/bin:/bin")).split(File::PATH_SEPARATOR)
    candidates = File.absolute_path?(name) ? [name] : folders.map { File.join(it, name) }
    candidates.find { File.file?(it) && File.executable?(it) }
  end

  private

  def rm_f(*patterns, **) = FileUtils.rm_f(Dir.glob(patterns.flatten), **)
  def rm_rf(*patterns, **) = FileUtils.rm_rf(Dir.glob(patterns.flatten), **)

  # `text` as one word, both to make and to the shell.
  def make_word(text) = text.gsub(%r{[^[:alnum:]_/.,+@=:~-]}) { |sign| sign == "$" ? "\\$$" : "\\#{sign}" }

  # References that were not expanded are to the environment, as in make.
  def logged_command(command)
    words = command.is_a?(Array) ? command : [command.gsub(/(?<!\\)\$\((\w+)\)/) { ENV.fetch($1, "") }]
    environment = libpath_env
    environment = environment.merge(words.first) if words.first.is_a?(Hash)
    words = words.grep_v(Hash)
    Logging.message("%s\n", words.join(" "))
    [environment, *words]
  end
end
