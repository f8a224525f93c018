def failure_in(source)
  RubyVM::InstructionSequence.compile(source).eval
rescue StandardError => e
  RubyVM::AbstractSyntaxTree.node_id_for_backtrace_location(e.backtrace_locations.first)
end

# Which call failed is told apart within one line.
p ["nil.a.b", "nil.to_a.b", "nil.to_a.first.b"].map { failure_in(it) }.uniq.size
heading = RubyVM::InstructionSequence.of(method(:failure_in)).to_a[4]
p heading[:parser], heading[:node_id].class, RubyVM::InstructionSequence.of(method(:puts))
begin
  RubyVM::AbstractSyntaxTree.of(caller_locations(0).first)
rescue RuntimeError => e
  p e
end
