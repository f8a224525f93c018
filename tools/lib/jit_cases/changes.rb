# frozen_string_literal: true

require_relative "templated"

module JitCases
  # Programs that change methods, ancestors, constants and shapes in the middle of code that relies on them.
  # Its variables of kind n hold the fixture's nodes.
  class Changes < Templated
    OWNERS = %w[Root Root Middle Middle Leaf Other Above Beside].freeze
    BODIES = ["<salt>", "@a", "LEVEL + <salt>", "(defined?(super) ? super() : 0) + <salt>", "(@c = <salt>)", "0.5",
              "(Root.define_method(:level) { <salt> }; level)"].freeze
    CHANGES = ["<owner>.class_eval('def <selector> = <method_body>')", "<owner>.define_method(:<selector>) { <salt> }",
               "<owner>.class_eval('def <selector> = <method_body>')", "<owner>.attr_accessor(:<selector>)",
               "<owner>.remove_method(:<selector>)", "<owner>.undef_method(:<selector>)",
               "<owner>.alias_method(:first, :second)", "<owner>.send(:<visibility>, :<selector>)",
               "<klass>.prepend(Above)", "<klass>.include(Beside)", "Beside.include(Above)", "<node>.extend(Beside)",
               "<node>.define_singleton_method(:<selector>) { <salt> }", "<node>.singleton_class.prepend(Above)",
               "<owner>.define_method(:method_missing) { |*| <salt> }", "<owner>.define_method(:nil?) { true }",
               "<owner>.define_method(:respond_to_missing?) { |*| true }", "<owner>.define_method(:!) { 1 }",
               "<owner>.define_method(:==) { |_| true }", "<owner>.define_method(:to_s) { '<salt>' }",
               "<klass>.define_singleton_method(:===) { |_| false }", "<klass>.class_eval('def initialize = @b = 7')",
               "<klass>.define_singleton_method(:new) { NODES[0] }", "set_level(<owner>, <salt>)",
               "set_level(<owner>, 0.5)", "<owner>.send(:remove_const, :LEVEL)", "<owner>.private_constant(:LEVEL)",
               "Root.class_variable_set(:@@count, <salt>)", "<node>.freeze", "<node>.remove_instance_variable(:@a)",
               "<node>.instance_variable_set(:@<variable_name>, <int>)", "crowd(<node>)", "bend(<operator>)",
               "bend(<operator>)", "bend(<operator>)", "TracePoint.new(:line, :call) {}.enable { <node>.first }",
               "trace_var(:$traced) { $log << :traced }", "alias $traced $i0"].freeze
    USES = ["<node>.<selector>", "<node>.<selector>", "<node>.<selector>", "<node>.<selector>", "<node>.both",
            "<node>.send(:<selector>)", "<node>.public_send(:<selector>)", "<node>.respond_to?(:<selector>)",
            "defined?(<node>.<selector>)", "[<node>, <node>].map(&:<selector>)", "<node>.is_a?(<owner>)",
            "(<owner> === <node>)", "(case <node> when Leaf then 1 when Above, Beside then 2 end)", "<node>.nil?",
            "!<node>", "(<node> != <node>)", "\"\#{<node>}\"", "<node>.level", "<klass>::LEVEL",
            "<node>.class::LEVEL", "defined?(<owner>::LEVEL)", "<node>.count", "<node>.step(<int>)", "<node>.memo",
            "<node>.variables", "<klass>.new.<selector>", "<klass>.new.variables", "<node>.dup.variables",
            "($traced = <int>)", "<bent>", "<bent>", "<bent>"].freeze
    # A class, a method and a use of it with the operand that `bend` gives a new meaning.
    OPERATORS = [*%w[+ - * / % & | >> < >= == !=].map { |name| ["Integer", name, "(<int> #{name} 4242)"] },
                 *%w[+ * / < ==].map { |name| ["Float", name, "(f0 #{name} 4242)"] },
                 ["Array", "[]", "[<int>][4242]"], ["Array", "<<", "([] << 4242)"], ["Hash", "[]", "PAIRS[4242]"],
                 ["Array", "include?", "[<int>, 2].include?(4242)"], ["Hash", "key?", "PAIRS.key?(4242)"],
                 ["String", "==", '("a" == 4242)'], ["String", "getbyte", "TEXT.getbyte(4242)"],
                 ["Symbol", "==", "(:a == 4242)"], ["Range", "===", "((1..5) === 4242)"],
                 ["Integer", "===", "(case 4242 when 1, 2 then 3 else 4 end)"]].freeze

    def fixtures = %w[changes]

    private

    def definition_count = @random.rand(2..4)
    def preamble = @operators = OPERATORS.sample(2, random: @random)

    def body
      @variables[:n] = []
      @random.rand(1..3).times { line(fill("#{declare(:n)} = <some_node>")) }
      statements(pick([1, 1, 2]), @random.rand(3..6))
      line("0")
    end

    def some_node = pick(["NODES[0]", "NODES[1]", "NODES[2]", "NODES[$round % 4]", "NODES[i0 & 1]", "<klass>.new"])
    def node = variable(:n)
    def owner = pick(OWNERS)
    def klass = pick(OWNERS.first(6))
    def selector = pick(%w[first first second])
    def visibility = pick(%w[private protected public])
    def variable_name = pick(%w[a b c memo])
    def method_body = pick(BODIES)
    def operator = pick(@operators).then { |kind, name| "#{kind}, :#{name}" }
    def bent = pick(@operators).last
    def change = pick(CHANGES)
    def use = pick(USES)
    def expression(_kind, _depth = 2) = int

    def simple_statement
      case @random.rand(12)
      when 0..5 then write(["$log << <use>", "$log << [<use>, <use>]", "$log << (<use> rescue $!.class)"])
      when 6..9 then write(["(<change>) if $round == <round>", "(<change>) if $round % 13 == 12 && <condition>",
                            "$log << [<use>, AT_ROUND.call(<round>) { <change> }, <use>]"])
      when 10 then write(["<node> = <some_node>"])
      else plain_statement
      end
    end
  end
end
