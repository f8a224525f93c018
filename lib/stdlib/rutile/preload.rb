# frozen_string_literal: true

module Rutile
  # Loads what CRuby loads before a program starts. src/core/preload.c decides when. `library` is lib/rutile, and
  # `environment` has the variables that RubyGems reads, as they were when the process started.
  module Preload
    API_VERSION = RUBY_VERSION.sub(/\d+\z/, "0").freeze

    class << self
      def load_all(library, environment, helpers)
        Thread.handle_interrupt(Object => :never) do
          with_load_path(library) do
            with_environment(environment) { load_rubygems }
            helpers.each { require it }
          end
        end
      end

      # The files of each default gem of which another version is installed, as the keys of a Hash.
      def contested_files(library, environment)
        installed = gem_homes(library, environment).flat_map { Dir.glob("*.gemspec", base: "#{it}/specifications") }
        names = installed.to_set { it[/\A.*?(?=-\d)/] }
        File.foreach("#{library}/default_gems.txt").each_with_object({}) do |line, files|
          line.split.drop(1).each { files["#{library}/#{it}"] = true } if names.include?(line[/\S+/])
        end
      end

      private

      def load_rubygems
        require "rubygems"
        require "bundled_gems"
        Gem.paths
      end

      def with_load_path(library)
        missing = ["#{library}/stdlib", "#{library}/#{API_VERSION}"] - $LOAD_PATH
        missing.each { $LOAD_PATH << it }
        yield
      ensure
        missing.each { $LOAD_PATH.delete(it) }
      end

      def with_environment(environment)
        changed = environment.reject { |name, value| ENV[name] == value }
        current = changed.to_h { |name, _| [name, ENV.fetch(name, nil)] }
        ENV.update(changed)
        yield
      ensure
        ENV.update(current)
      end

      # Every folder that RubyGems might search. One too many only loads it sooner.
      def gem_homes(library, environment)
        home = environment["HOME"] || Dir.home
        data = environment["XDG_DATA_HOME"] || "#{home}/.local/share"
        usual = ["#{library}/gems", "#{home}/.gem/ruby", "#{data}/gem/ruby"].map { "#{it}/#{API_VERSION}" }
        usual + [*environment["GEM_HOME"], *environment["GEM_PATH"]&.split(":")]
      end
    end
  end
  private_constant :Preload
end
