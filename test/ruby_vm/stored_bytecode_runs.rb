Sequence = RubyVM::InstructionSequence
binary = Sequence.compile_file("fixtures/literals.rb").to_binary("extra")
loaded = Sequence.load_from_binary(binary)
p Sequence.load_from_binary_extra_data(binary), loaded.path
binary.clear
loaded.eval.each { p it }
p Sequence.compile('"a".frozen?', nil, nil, 1, { frozen_string_literal: true }).eval

lines = []
traced = Sequence.load_from_binary(Sequence.compile("a = 1\na += 1\n[__FILE__, __LINE__]", "x.rb", nil, 5).to_binary)
p(TracePoint.new(:line) { lines << it.lineno if it.path == "x.rb" }.enable { traced.eval }, lines)

def Sequence.load_iseq(path) = (compile("p :from_the_hook") if path.end_with?("literals.rb"))
p require_relative("fixtures/literals")
