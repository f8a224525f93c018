# frozen_string_literal: true

module Rutile
  # Makes Bundler install a gem's source where the lockfile names the variant that was compiled for CRuby.
  #
  # Resolving is left alone, so that both engines read and write the same lockfile. Telling Bundler to force the
  # `ruby` platform would rewrite it, and fail where it is frozen. A source gem may need more than its compiled variant,
  # such as mini_portile2, but only in order to build; those gems are installed beside the bundle, and never loaded.
  module BundledSources
    # Prepended to Bundler::LazySpecification.
    module LockedGem
      # Returning `self` tells Bundler that the gem is missing.
      def materialize_for_installation
        return super if !source.is_a?(Bundler::Source::Rubygems) || SourceGems.binary_usable?(name)
        return exactly { super } if SourceGems.source?(platform)

        source.local!
        source.class.prepend(Source) unless source.is_a?(Source)
        sources, binaries = source.specs.search([name, version]).partition { SourceGems.source?(it.platform) }
        return sources.last.dup.extend(StandIn).standing_in_for(self) if sources.any?

        binaries.any?(&:remote) ? refuse_binary : self
      end

      private

      def refuse_binary
        raise Bundler::GemNotFound, "#{full_name} is compiled for CRuby, and there is no source gem of that version. " \
                                    "If it holds no C extension, add #{name} to RUTILE_PLATFORM_GEMS."
      end

      # Otherwise Bundler would look for a variant that suits this platform better.
      def exactly
        forced = force_ruby_platform
        self.force_ruby_platform = true
        yield
      ensure
        self.force_ruby_platform = forced
      end
    end

    # A source gem, which shows Bundler only the dependencies that the lockfile has for its compiled variant.
    module StandIn
      def standing_in_for(locked)
        @locked_dependencies = locked.dependencies
        self
      end

      def insecurely_materialized? = false
      def dependencies = @locked_dependencies || super
      def runtime_dependencies = dependencies.select(&:runtime?)

      def build_dependencies
        locked_names = dependencies.map(&:name)
        with_own_dependencies { runtime_dependencies }.reject { locked_names.include?(it.name) }
      end

      # Bundler checks here that the download has the dependencies that its server announced.
      def __swap__(spec) = with_own_dependencies { super }

      private

      def with_own_dependencies
        locked, @locked_dependencies = @locked_dependencies, nil
        yield
      ensure
        @locked_dependencies = locked
      end
    end

    # Prepended to Bundler::StubSpecification, which would warn at every start of each gem that only CRuby has built.
    module InstalledGem
      def ignored? = missing_extensions?
    end

    # Prepended to Bundler::Source::Rubygems, which installs on several threads.
    module Source
      LOCK = Monitor.new
      BUILD_GEMS = {} # rubocop:disable Style/MutableConstant

      def install(spec, options = {})
        spec.build_dependencies.each { install_for_building(it, spec) } if spec.is_a?(StandIn) && !installed?(spec)
        super
      end

      private

      def install_for_building(dependency, user)
        LOCK.synchronize do
          spec = choose_for_building(dependency) or
            raise Bundler::GemNotFound, "Could not find #{dependency}, which building #{user.full_name} needs"
          next if BUILD_GEMS[spec.full_name]

          BUILD_GEMS[spec.full_name] = true
          spec.runtime_dependencies.each { install_for_building(it, user) }
          download(spec) if respond_to?(:download)
          install(spec) unless installed?(spec)
        end
      end

      # One that is installed, or else the latest release.
      def choose_for_building(dependency)
        candidates = specs.search(dependency.name).select do |spec|
          SourceGems.source?(spec.platform) && dependency.match?(spec.name, spec.version) &&
            (installed?(spec) || spec.matches_current_metadata?)
        end
        candidates.max_by { [installed?(it) ? 1 : 0, it.version] }
      end
    end
  end
  private_constant :BundledSources
end
