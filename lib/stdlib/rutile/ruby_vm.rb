# frozen_string_literal: true

# The few parts of RubyVM that gems rely on, over Rutile's own bytecode. The rest of it is in ext/ruby_vm.
Kernel.require "rutile/ruby_vm.so" # Not through RubyGems, since this may run in a signal handler.

class RubyVM
  class InstructionSequence
    # Only `frozen_string_literal` has an effect. Caches of binaries are keyed on all of them, so the build is one.
    @options = { frozen_string_literal: Rutile::Bytecode.freezes_literals, build: Rutile::Bytecode.build }.freeze

    class << self
      def compile(source, file = nil, path = nil, line = nil, options = nil)
        file ||= "<compiled>"
        source = source.read if source.respond_to?(:read)
        compile_as(source, file, path || file, line || 1, "<compiled>", options)
      end

      def compile_file(file, options = nil)
        text = File.binread(file).force_encoding(Encoding::UTF_8)
        compile_as(text, file, File.realpath(file), 1, "<top (required)>", options)
      end

      alias new compile
      alias compile_prism compile
      alias compile_file_prism compile_file

      def compile_option = InstructionSequence.instance_variable_get(:@options).dup

      def compile_option=(options)
        InstructionSequence.instance_variable_set(:@options, options_with(options).freeze)
      end

      private

      def options_with(changes)
        return compile_option if [nil, true, false].include?(changes)
        raise TypeError, "wrong compile option type #{changes.inspect}" unless changes.is_a?(Hash)

        compile_option.merge(changes.except(:build))
      end

      def compile_as(*arguments, options)
        Rutile::Bytecode.compile(*arguments, options_with(options)[:frozen_string_literal])
      end
    end

    def inspect = "<#{self.class}:#{label}@#{path}:#{first_lineno}>"

    # The source is never kept, as it is not by CRuby unless it is asked to.
    def script_lines = nil

    # The heading of CRuby's Array. What follows it there is YARV's instructions, which Rutile does not have.
    def to_a
      place = { node_id: Rutile::Bytecode.node_id_of(self), code_location: Rutile::Bytecode.location_of(self) }
      ["RutileBytecode", 4, 0, 1, { **place, parser: :prism },
       label, path, absolute_path, first_lineno, Rutile::Bytecode.kind_of(self)]
    end
  end

  # The syntax tree is Prism's. As on CRuby, `of` says so, and callers then look for a node by its id.
  module AbstractSyntaxTree
    class Node
      private_class_method :new
    end

    def self.node_id_for_backtrace_location(location) = Rutile::Bytecode.node_id_at(location)
    def self.of(*, **) = raise("cannot get AST for ISEQ compiled by prism")
  end
end
