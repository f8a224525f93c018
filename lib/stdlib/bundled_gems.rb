# frozen_string_literal: true

# Libraries that have left the standard library for gems of their own. Under Bundler, a program that requires one
# without having it in its Gemfile is told what to add.
module Gem::BUNDLED_GEMS # rubocop:disable Naming/ClassAndModuleCamelCase, Style/ClassAndModuleChildren
  SINCE = {
    "3.3.0" => %w[racc],
    "3.4.0" => %w[abbrev base64 bigdecimal csv drb getoptlong mutex_m nkf observer resolv-replace rinda syslog],
    "4.0.0" => %w[benchmark fiddle irb logger ostruct pstore rdoc reline],
    "4.1.0" => %w[tsort]
  }.flat_map { |version, names| names.product([version]) }.to_h.freeze

  # Features whose name does not begin with their gem's.
  EXACT = { "kconv" => "nkf" }.freeze

  @warned = {}

  class << self
    # Bundler calls this once it has set up the load path.
    def replace_require(specs)
      @bundled_names = specs.to_a.to_h { [it.name, true] }
      [Kernel.singleton_class, Kernel].each { wrap_require(it) }
    end

    # What to tell a program that requires `feature`, once for each gem; or nil.
    def warning?(feature, specs: @bundled_names)
      first_part = File.path(feature).b[%r{\A[^/.]*}]
      name = EXACT.fetch(first_part, first_part)
      return if !SINCE.key?(name) || specs&.include?(name) || @warned[name] || shadowed?(feature)

      @warned[name] = true
      "#{File.path(feature)}#{build_message(name)}"
    end

    def build_message(name)
      if Gem::Version.new(SINCE[name]) <= Gem.ruby_version
        " used to be loaded from the standard library, but is not part of the default gems since Ruby " \
          "#{SINCE[name]}.\nYou can add #{name} to your Gemfile or gemspec to fix this error."
      else
        " was loaded from the standard library, but will no longer be part of the default gems starting from Ruby " \
          "#{SINCE[name]}.\nYou can add #{name} to your Gemfile or gemspec to silence this warning."
      end
    end

    # Makes an installed gem and what it depends on available, although the Gemfile leaves them out.
    def force_activate(name, requirement = Gem::Requirement.default)
      return if Gem.loaded_specs.key?(name)

      spec = Gem::SpecificationRecord.from_path(Gem.default_path | Gem.path)
                                     .find_all_by_name(name, requirement).reject(&:ignored?).max_by(&:version)
      return unless spec

      @warned[name] = true
      Gem.loaded_specs[name] = spec
      spec.add_self_to_load_path
      spec.runtime_dependencies.each { force_activate(it.name, it.requirement) }
    end

    private

    def wrap_require(owner)
      return if owner.method_defined?(:no_warning_require) || owner.private_method_defined?(:no_warning_require)

      owner.alias_method(:no_warning_require, :require)
      # Backtraces and `warn` pass over an internal file's frames.
      owner.module_eval(<<~RUBY, "<internal:#{__FILE__}>", __LINE__ + 1) # rubocop:disable Style/EvalWithLocation
        def require(feature)
          message = ::Gem::BUNDLED_GEMS.warning?(feature)
          ::Kernel.warn(message, uplevel: 0) if message
          no_warning_require(feature)
        end
      RUBY
      owner.send(:private, :require) if owner == Kernel
    end

    # Whether the program has a file of its own by that name.
    def shadowed?(feature)
      _, path = $LOAD_PATH.resolve_feature_path(feature)
      path && !path.start_with?(RbConfig::CONFIG["rubylibdir"])
    end
  end
end
