# frozen_string_literal: true

module Rutile
  # Makes RubyGems and Bundler choose a gem's source, and never the variant that was compiled for CRuby.
  module SourceGems
    # These gems' variants for a platform hold a program or a plain library, and nothing that is linked with Ruby.
    USABLE_BINARIES = %w[libv8 libv8-node litestream sass-embedded sorbet-static tailwindcss-rails tailwindcss-ruby
                         thruster].freeze

    def self.binary_usable?(name) = USABLE_BINARIES.include?(name)

    module Platform
      def match_gem?(platform, name) = super && (SourceGems.binary_usable?(name) || platform.to_s == "ruby")
    end

    module ForcePlatform
      def default_force_ruby_platform = !SourceGems.binary_usable?(name)
    end

    # Bundler may switch to any version of itself, and this is the first that RubyGems hears of each.
    module Dependency
      def include(*modules)
        modules.each { it.prepend(ForcePlatform) if it.name == "Bundler::ForcePlatform" }
        super
      end
    end

    Gem::Platform.singleton_class.prepend(Platform)
    Gem::Dependency.singleton_class.prepend(Dependency)
  end
  private_constant :SourceGems
end
