# frozen_string_literal: true

module Rutile
  # Makes RubyGems choose a gem's source, and never the variant that was compiled for CRuby.
  module SourceGems
    # These gems' variants for a platform hold a program or a plain library, and nothing that is linked with Ruby.
    USABLE_BINARIES = %w[libv8 libv8-node litestream sass-embedded sorbet-static tailwindcss-rails tailwindcss-ruby
                         thruster] + ENV.fetch("RUTILE_PLATFORM_GEMS", "").split(",")

    def self.binary_usable?(name) = USABLE_BINARIES.include?(name)
    def self.source?(platform) = platform.nil? || platform.to_s == Gem::Platform::RUBY

    module Platform
      def match_gem?(platform, name) = super && (SourceGems.source?(platform) || SourceGems.binary_usable?(name))
    end

    # Bundler may switch to any version of itself, so it cannot be patched on disk. Each version includes a module of
    # this name first in Gem::Dependency, and later in the class that turns a line of the lockfile into a gem.
    module Dependency
      def include(*modules)
        modules.each { it.extend(ForcePlatform) if it.name == "Bundler::ForcePlatform" }
        super
      end
    end

    module ForcePlatform
      def included(base)
        return unless base.name == "Bundler::LazySpecification"

        require_relative "bundled_sources"
        base.prepend(BundledSources::LockedGem)
        Bundler::StubSpecification.prepend(BundledSources::InstalledGem)
      end
    end

    Gem::Platform.singleton_class.prepend(Platform)
    Gem::Dependency.singleton_class.prepend(Dependency)
  end
  private_constant :SourceGems
end
