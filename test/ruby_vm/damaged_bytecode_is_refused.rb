# test: long 20
Sequence = RubyVM::InstructionSequence
binary = Sequence.compile("puts 'ran'").to_binary
flipped = Array.new(binary.size) { |at| binary.dup.tap { it.setbyte(at, it.getbyte(at) ^ 1) } }
cut = Array.new(binary.size) { binary[0, it] }
outcomes = [*flipped, *cut, "#{binary}x"].map do |damaged|
  Sequence.load_from_binary(damaged).eval
rescue RuntimeError => e
  e.message
end
p outcomes.uniq, binary.include?(Sequence.compile_option.fetch(:build))
