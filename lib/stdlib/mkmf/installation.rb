# frozen_string_literal: true

# Which files `make install` copies beside the extension, and where to.
module MakeMakefile
  def relative_from(path, base) = File.absolute_path?(path) || path.start_with?("$") ? path : File.join(base, path)
  def mkintpath(path) = path
  def with_destdir(folder) = folder.start_with?("$") ? folder : "$(DESTDIR)#{folder}"

  def install_dirs(_target_prefix = nil)
    [["BINDIR", "$(bindir)"], ["RUBYCOMMONDIR", "$(sitedir)$(target_prefix)"],
     ["RUBYLIBDIR", "$(sitelibdir)$(target_prefix)"], ["RUBYARCHDIR", "$(sitearchdir)$(target_prefix)"],
     ["HDRDIR", "$(sitehdrdir)$(target_prefix)"], ["ARCHHDRDIR", "$(sitehdrdir)$(target_prefix)"]]
  end

  # Each entry is a pattern, a folder to install in, and optionally a first part of the path to leave out. A pattern is
  # within the source folder, unless it begins with "./". Gives the files for each folder.
  def install_files(_makefile, entries, _map = nil, source_folder = nil)
    pairs = entries.to_a.flat_map do |pattern, destination, prefix|
      matching_files(pattern, source_folder || "$(srcdir)").map do |path, source|
        inner = File.dirname(path.delete_prefix("./").delete_prefix("#{prefix}/"))
        [inner == "." ? destination : File.join(destination, inner), source]
      end
    end
    pairs.group_by(&:first).transform_values { it.map(&:last) }
  end

  def install_rb(makefile, destination, source_folder = nil)
    install_files(makefile, [["lib/**/*.rb", destination, "lib"]], nil, source_folder)
  end

  private

  def real_folder(folder) = RbConfig.expand(folder.dup, RbConfig::CONFIG.merge("srcdir" => $srcdir))

  # A name with no wildcard may be of a file that is yet to be made.
  def matching_files(pattern, source_folder)
    is_built = pattern.start_with?("./")
    pattern = pattern.delete_prefix("$(srcdir)/")
    base = is_built ? "." : real_folder(source_folder)
    paths = pattern.match?(/[*?\[{]/) ? Dir.glob(pattern, base:) : [pattern]
    paths = paths.reject { |path| $NONINSTALLFILES.any? { it.match?(File.basename(path)) } }
    paths.map { [it, is_built ? it : "#{source_folder}/#{make_word(it)}"] }
  end

  def installation_rules(source_folder)
    files = [*install_rb(nil, "$(RUBYLIBDIR)", source_folder), *install_files(nil, $INSTALLFILES, nil, source_folder)]
    recipe = files.map do |folder, sources|
      "\t$(Q) $(MAKEDIRS) #{folder} && $(INSTALL_DATA) #{sources.join(" ")} #{folder}\n"
    end
    "install-rb: pre-install-rb #{files.flat_map(&:last).join(" ")}\n#{recipe.join}pre-install-rb:\n"
  end
end
