# Rails quotes the lambda of an assert_difference that fails.
def source_of(callable)
  sequence = RubyVM::InstructionSequence.of(callable)
  first_line, first_column, last_line, last_column = sequence.to_a[4][:code_location]
  lines = (sequence.script_lines || File.readlines(sequence.absolute_path))[(first_line - 1)...last_line]
  lines[-1] = lines.last.byteslice(...last_column)
  lines.join.byteslice(first_column..).sub(/\A(->)? */, "")
end

def short = "é"

p ["é", source_of(-> { 1 + 1 }), source_of(proc { |a| a }), source_of(method(:short))]
puts source_of(lambda do
  short
end)
