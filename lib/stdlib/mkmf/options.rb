# frozen_string_literal: true

# The options of extconf.rb, from its command line and from CONFIGURE_ARGS.
module MakeMakefile
  $arg_config = []
  $configure_args = (ENV.fetch("CONFIGURE_ARGS", "").shellsplit + ARGV).to_h do |argument|
    name, value = argument.split("=", 2)
    [name.to_s.match?(/\A[a-z]/) ? "--#{name}".tr("_", "-") : name.to_s.tr("_", "-"), value || true]
  end

  def arg_config(name, default = nil)
    $arg_config << [name, default]
    $configure_args.fetch(name.tr("_", "-")) { block_given? ? yield(name, default) : default }
  end

  # The value of --with-NAME; false for --without-NAME.
  def with_config(name, default = nil)
    name = name.sub(/\A--with[-_]/, "")
    value = arg_config("--with-#{name}") do
      next false if arg_config("--without-#{name}")

      block_given? ? yield(name, default) : default
    end
    { "yes" => true, "no" => false }.fetch(value, value)
  end

  def enable_config(name, default = nil)
    return true if arg_config("--enable-#{name}")
    return false if arg_config("--disable-#{name}")

    block_given? ? yield(name, default) : default
  end

  # Searches the folders that --with-TARGET-dir, -include and -lib name, and returns the last two.
  def dir_config(target, include_default = nil, library_default = nil)
    key = include_default || library_default ? [target, include_default, library_default] : target
    $config_dirs[key] ||= begin
      roots = with_config("#{target}-dir", (include_default unless library_default))
      include_default = library_default = nil if roots
      includes = configured_folders(with_config("#{target}-include", include_default), roots, "include")
      libraries = configured_folders(with_config("#{target}-lib", library_default), roots, "lib")
      search_folders(includes, libraries)
      $config_dirs[target] = [includes, libraries].map { it.join(File::PATH_SEPARATOR) unless it.empty? }
    end
  end

  private

  def folder_list(folders) = Array(folders).grep(String).flat_map { it.split(File::PATH_SEPARATOR) }
  def configured_folders(named, roots, child) = folder_list(named) + folder_list(roots).map { "#{it}/#{child}" }

  def search_folders(includes, libraries)
    flags = includes.map { "-I#{it}" } - $CPPFLAGS.shellsplit
    $CPPFLAGS = [*flags.quote, $CPPFLAGS].join(" ")
    $LIBPATH = libraries | $LIBPATH
  end
end
