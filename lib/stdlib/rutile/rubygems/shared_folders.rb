# frozen_string_literal: true

module Rutile
  # Lets Rutile and CRuby install into one folder of gems.
  #
  # Each engine's binaries have a suffix and a folder under `extensions` of their own. But RubyGems also copies them
  # into the gem's own folder, which it empties when the other engine installs the gem. So Rutile puts CRuby's back.
  module SharedFolders
    @kept = {}

    def self.keep_binaries(installer)
      paths = Dir.glob("{#{installer.spec.raw_require_paths.join(",")}}/**/*.so", base: installer.gem_dir)
      @kept[installer.gem_dir] = paths.map { File.join(installer.gem_dir, it) }.select { File.file?(it) }
                                      .map { [it, File.binread(it), File.stat(it).mode] }
    end

    def self.restore_binaries(installer)
      @kept.delete(installer.gem_dir)&.each do |path, bytes, mode|
        next if File.exist?(path)

        FileUtils.mkdir_p(File.dirname(path))
        File.binwrite(path, bytes, perm: mode)
      end
    end

    module Installer
      # Before it builds, so that CRuby loses nothing if that fails.
      def build_extensions
        SharedFolders.restore_binaries(self)
        super
      end
    end

    # RubyGems would take a file from a precompiled gem that CRuby installed, and would warn of every gem that only
    # CRuby has built, whichever file it is looking for.
    module InstalledGem
      def contains_requirable_file?(file)
        (!ignored? || have_file?(file, Gem.suffixes)) && super && Gem::Platform.match_spec?(self)
      end
    end

    module ExtensionFolder
      def extension_api_version = "#{ruby_api_version}-rutile"
    end

    Gem.singleton_class.prepend(ExtensionFolder)
    Gem::BasicSpecification.prepend(InstalledGem)
    Gem.pre_install do |installer|
      installer.singleton_class.prepend(Installer)
      keep_binaries(installer) if installer.spec.extensions.any?
      true
    end
  end
  private_constant :SharedFolders
end
