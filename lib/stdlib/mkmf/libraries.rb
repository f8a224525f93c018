# frozen_string_literal: true

# Finding libraries, by linking with them or by asking pkg-config.
module MakeMakefile
  def append_library(libraries, name) = "#{LIBARG % name} #{libraries}"
  def split_libs(*texts) = texts.flat_map { it.strip.split(/\s+(?=-|\z)/) }

  # A library that is named twice stays at the later place, where it serves all that come before.
  def merge_libs(*lists) = lists.flatten.reverse.uniq.reverse

  def have_library(name, function = nil, headers = nil, opt = "", &)
    dir_config(name)
    name = with_config("#{name}lib", name)
    checking_for(checking_message(function&.funcall_style || "main()", LIBARG % name, opt)) do
      adopt_library(name, function, headers, opt, &)
    end
  end

  # The same, but it also tries each of `paths`, and adds the one that was needed to $LIBPATH.
  def find_library(name, function, *paths, &)
    dir_config(name)
    name = with_config("#{name}lib", name)
    checking_for(checking_message(function&.funcall_style || "main()", LIBARG % name)) do
      usual = $LIBPATH
      found = [nil, *folder_list(paths.flatten)].any? do |folder|
        $LIBPATH = [*folder] | usual
        adopt_library(name, function, nil, "", &)
      end
      $LIBPATH = usual unless found
      found
    end
  end

  # With `options` such as "cflags", what pkg-config prints for them. Otherwise it adds the package's flags to the
  # global variables, and returns those for compiling, those for linking and the libraries. nil for an unknown package.
  def pkg_config(package, *options)
    answer = nil
    checking_for("pkg-config for #{package}") do
      command = package_command(package)
      answer = command && (options.empty? ? adopt_package(command) : ask_package(command, *options))
    end
    answer
  end

  private

  def adopt_library(name, function, headers, opt, &)
    libraries = append_library($libs, name)
    return false unless try_func(function.to_s.empty? ? "(void)0, (0)" : function, libraries, headers, opt, &)

    $libs = libraries
    true
  end

  def package_command(package)
    own = with_config("#{package}-config")
    return [own] if own.is_a?(String) && find_executable0(own)

    $PKGCONFIG ||= with_config("pkg-config") { ENV.fetch("PKG_CONFIG", CONFIG["PKG_CONFIG"]) }
    shared = [package_environment(package), $PKGCONFIG, *package.split] if $PKGCONFIG
    return shared if shared && find_executable0($PKGCONFIG) && xsystem([*shared, "--exists"])

    ["#{package}-config"] if find_executable0("#{package}-config")
  end

  def package_environment(package)
    folders = folder_list(dir_config(package).last).map { "#{it}/pkgconfig" }
    { "PKG_CONFIG_PATH" => [*folders, *ENV.fetch("PKG_CONFIG_PATH", nil)].join(File::PATH_SEPARATOR) }
  end

  def ask_package(command, *options)
    answer = xpopen([*command, *options.map { "--#{it}" }], &:read).strip
    answer if $?.success?
  end

  def package_words(command, option, prefix)
    ask_package(command, option).to_s.shellsplit.partition { it.start_with?(prefix) }.map { it.quote.join(" ") }
  end

  def adopt_package(command)
    includes, cflags = package_words(command, "cflags", "-I")
    libraries, ldflags = package_words(command, "libs", "-l")
    return unless try_ldflags("#{ldflags} #{libraries}")

    $INCFLAGS += " #{includes}"
    $CFLAGS += " #{cflags}"
    $CXXFLAGS += " #{cflags}"
    $LDFLAGS += " #{ldflags}"
    $libs += " #{libraries}"
    ["#{includes} #{cflags}".strip, ldflags, libraries]
  end
end
