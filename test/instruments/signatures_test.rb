# frozen_string_literal: true

require "rbs"
require "rbs/test"
require_relative "../support/driver"

# The signatures in sig/, against what the modules under Rutile really have and really return.
class SignaturesTest < Driver
  FLAGS = %w[--debug-counters=counters.txt --malloc-stats=malloc.txt
             --jit-wait --jit-profile-instructions --jit-profile-output=profile.txt].freeze
  PRELUDE = "def warm = 1; def work = 1000.times { warm }; work"
  # Code for an instance of each class, and for the arguments of each method that needs any.
  INSTANCES = { "Rutile::JIT::InstructionProfile" => "Rutile::JIT.profile_instructions { work }" }.freeze
  ARGUMENTS = { "Rutile::Counters.[]" => "'frames.total'", "Rutile::JIT.disasm" => "method(:warm)" }.freeze

  LOADER = RBS::EnvironmentLoader.new.tap { |loader| loader.add(path: Pathname("#{ROOT}/sig")) }
  ENVIRONMENT = RBS::Environment.from_loader(LOADER).resolve_type_names
  BUILDER = RBS::DefinitionBuilder.new(env: ENVIRONMENT)

  def unmarshal(result)
    needs_native_back_end # Since the instruction profile is part of the API.
    assert_status 0, result
    Marshal.load(result.stdout.unpack1("m")) # rubocop:disable Security/MarshalLoad
  end

  def api = @api ||= unmarshal(rutile(*FLAGS, "#{__dir__}/fixtures/describe_api.rb"))
  def evaluate(code) = unmarshal(rutile(*FLAGS, "-e", "#{PRELUDE}; print [Marshal.dump(#{code})].pack('m')"))
  def plain(name) = name.to_s.delete_prefix("::")
  def ours(declarations) = declarations.select { |name, _| name.to_s.start_with?("::Rutile") }

  # The overloads of each method, by names such as "Rutile::Counters.reset".
  def signatures
    ours(ENVIRONMENT.class_decls).keys.flat_map do |owner|
      { "." => BUILDER.build_singleton(owner), "#" => BUILDER.build_instance(owner) }.flat_map do |mark, definition|
        definition.methods.select { |_, method| method.defined_in == owner }
                  .map { |name, method| ["#{plain(owner)}#{mark}#{name}", method.method_types] }
      end
    end.to_h
  end

  def call_of(label, overload)
    arguments = overload.type.required_positionals.empty? ? "" : ARGUMENTS.fetch(label)
    callee = label.sub(/\A(.*)#/) { "#{INSTANCES.fetch(Regexp.last_match(1))}." }
    "#{callee}(#{arguments})#{" { work }" if overload.block&.required}"
  end

  def assert_type(type, value, label)
    check = RBS::Test::TypeCheck.new(self_class: Object, builder: BUILDER, sample_size: nil, unchecked_classes: [])
    assert check.value(value, type), "#{label} gave #{value.inspect[0, 200]}, which is not #{type}"
  end

  def test_the_modules_and_their_methods_are_those_declared
    assert_equal api[:modules].keys.sort, ours(ENVIRONMENT.class_decls).keys.map { |name| plain(name) }.sort
    assert_equal api[:arities].keys.sort, signatures.keys.sort
  end

  def test_the_constants_are_those_declared
    declared = ours(ENVIRONMENT.constant_decls).transform_keys { |name| plain(name) }
    assert_equal api[:constants].keys.sort, declared.keys.sort
    declared.each { |name, entry| assert_type entry.decl.type, api[:constants][name], name }
  end

  def test_a_method_of_fixed_arity_takes_the_declared_arguments
    signatures.each do |label, overloads|
      counts = overloads.map { |overload| overload.type.required_positionals.size }
      assert_equal [api[:arities][label]], counts.uniq, label unless api[:arities].fetch(label).negative?
    end
  end

  def test_each_method_returns_its_declared_type
    signatures.each do |label, (overload)|
      type = overload.type.return_type
      if INSTANCES.key?(plain(type))
        assert_equal plain(type), evaluate("#{call_of(label, overload)}.class.name")
      else
        assert_type type, evaluate(call_of(label, overload)), label
      end
    end
  end
end
