# frozen_string_literal: true

require_relative "signature"
require_relative "templated"

module JitCases
  # Programs for the binding of arguments: any signature, on any kind of callee, reached by any route.
  class Calls < Templated
    AS_METHOD = ["NAME(ARGS)", "NAME(ARGS)", "NAME(ARGS)", "o0.NAME(ARGS)", "o0&.NAME(ARGS)", "send(:NAME, ARGS)",
                 "public_send(*[:NAME], ARGS)", "method(:NAME).call(ARGS)", "method(:NAME).to_proc.call(ARGS)",
                 "Work.instance_method(:NAME).bind_call(o0, ARGS)", ":NAME.to_proc.call(self, ARGS)"].freeze
    AS_PROC = ["CONSTANT.call(ARGS)", "CONSTANT.(ARGS)", "CONSTANT.yield(ARGS)", "relay(ARGS, &CONSTANT)",
               "instance_exec(ARGS, &CONSTANT)"].freeze
    AS_OBJECT = ["CONSTANT.new.take(ARGS)"].freeze
    PARENT = "Class.new { def take(SIGNATURE) = BODY }"
    # How a callee is defined, and the ways to call it.
    FORMS = [
      *[["def NAME(SIGNATURE) = BODY", AS_METHOD]] * 4,
      ["def NAME(SIGNATURE) = [BODY, block_given? && yield(1, 2), binding.local_variables]", AS_METHOD],
      ["define_method(:NAME) { |SIGNATURE| BODY }", AS_METHOD],
      ["def NAME_(SIGNATURE) = BODY; def NAME(...) = NAME_(...)", AS_METHOD],
      ["def NAME_(SIGNATURE) = BODY; def NAME(first, ...) = NAME_(first, ...)", AS_METHOD],
      ["def NAME_(SIGNATURE) = BODY; def NAME(*, **, &) = NAME_(*, **, &)", AS_METHOD],
      ["def NAME_(SIGNATURE) = BODY; def NAME(*list, **table, &block) = NAME_(*list, **table, &block)", AS_METHOD],
      ["def NAME_(SIGNATURE) = BODY; ruby2_keywords def NAME(*list, &block) = NAME_(*list, &block)", AS_METHOD],
      ["CONSTANT = ->(SIGNATURE) { BODY }", AS_PROC],
      *[["CONSTANT = proc { |SIGNATURE| BODY }", AS_PROC]] * 2,
      *[["def NAME(i0, f0, v0, a0) = yield(YIELDED)", ["NAME(<int>, f0, v0, a0) { |SIGNATURE| BODY }"]]] * 3,
      ["def NAME(a0) = yield(a0)", ["NAME(<sequence>) { |SIGNATURE| BODY }", "[<sequence>].map { |SIGNATURE| BODY }"]],
      ["class CONSTANT; attr_reader :got; def initialize(SIGNATURE) = @got = BODY; end", ["CONSTANT.new(ARGS).got"]],
      ["class CONSTANT; def method_missing(_, SIGNATURE) = BODY; end", AS_OBJECT],
      ["class CONSTANT < #{PARENT}; def take(SIGNATURE) = [BODY, super]; end", AS_OBJECT],
      ["class CONSTANT < #{PARENT}; def take(...) = super(...); end", AS_OBJECT],
      ["class CONSTANT < #{PARENT}; def take(*list, **) = 1.then { super }; end", AS_OBJECT]
    ].freeze
    BLOCKS = ["", "", "", "", " { |x| <int_name> = x }", " { |x| break x }", " { |*x| x }", "&:succ", "&nil",
              "&adder(1)"].freeze
    Target = Struct.new(:name, :signature, :routes)

    def fixtures = %w[calls]

    private

    def definition_count = @random.rand(2..4)

    def preamble
      @variables = KINDS.to_h { |kind| [kind, ["#{kind}0"]] }
      @targets = Array.new(@random.rand(2..6)) do |index|
        definition, routes = pick(FORMS)
        Target.new("c#{index}", Signature.new(@random), routes).tap { |target| line(spell(definition, target)) }
      end
    end

    def spell(template, target)
      signature = target.signature
      parts = { "NAME" => target.name, "CONSTANT" => target.name.upcase, "SIGNATURE" => signature.to_s,
                "BODY" => signature.body, "ARGS" => signature.arguments.join(", "),
                "YIELDED" => signature.arguments.join(", ") }
      fill(template.gsub(/NAME|CONSTANT|SIGNATURE|BODY|ARGS|YIELDED/, parts)).gsub("(, ", "(").gsub(", )", ")")
    end

    def body
      statements(pick([0, 1, 1, 2]), @random.rand(2..5))
      line("$log << [a0, #{@variables[:i].join(", ")}] << kept_arguments")
      line("0")
    end

    def value = pick(["<int>", "<int>", "<int>", "f0", "(f0 + 0.5)", "v0", "a0", "[<int>, f0]", "{ a: <int> }", "nil"])
    def sequence = pick(["a0", "[<value>]", "[<value>, <value>]", "[<value>, { a: 1 }]", "list(3, <salt>)", "<value>"])
    def expression(_kind, _depth = 2) = int

    def invocation
      target = pick(@targets)
      route = pick(target.routes)
      return spell(route, target) unless route.end_with?("ARGS)")

      block = pick(route.include?("to_proc") ? BLOCKS.grep_v(/break/) : BLOCKS) # That corrupts CRuby's stack.
      spell(block.start_with?("&") ? "#{route.chop}, #{block})" : route + block, target).sub(", , ", ", ")
    end

    def simple_statement
      chance(0.15) ? plain_statement : line("$log << (#{invocation}#{" rescue complaint($!)" if chance(0.6)})")
    end
  end
end
