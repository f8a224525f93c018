# frozen_string_literal: true

# An assembler and a stack machine, running a program that counts primes and mixes them into a 32-bit hash.

require_relative "../harness/harness"

Instruction = Struct.new(:operation, :operand)

class Machine
  BINARY = { add: :+, multiply: :*, modulo: :%, xor: :^, less: :<, equal: :== }.freeze

  def self.assemble(source)
    labels = {}
    program = source.split(/[;\n]/).map(&:split).each_with_object([]) do |(word, operand), code|
      word.end_with?(":") ? labels[word.chop] = code.size : code << Instruction.new(word.to_sym, operand)
    end
    program.each do |step|
      step.operand &&= labels[step.operand] || Integer(step.operand, exception: false) || step.operand.to_sym
    end
  end

  def initialize(program)
    @program = program
    @stack = []
    @variables = Hash.new(0)
    @counter = 0
  end

  def run
    catch(:halt) { loop { execute(@program[(@counter += 1) - 1]) } }
    @variables
  end

  private

  def execute(step)
    case step.operation
    when :push then @stack.push(step.operand)
    when :load then @stack.push(@variables[step.operand])
    when :store then @variables[step.operand] = @stack.pop
    when :jump then @counter = step.operand
    when :branch then @counter = step.operand if @stack.pop
    when :halt then throw :halt
    else binary(BINARY.fetch(step.operation))
    end
  end

  def binary(operator)
    left, right = @stack.pop(2)
    @stack.push(left.public_send(operator, right))
  end
end

SOURCE = <<~ASSEMBLY
  push 1; store n
  next:; load n; push 1; add; store n; push 9000; load n; less; branch done; push 1; store d
  try:; load d; push 1; add; store d; load n; load d; load d; multiply; less; branch prime
  load n; load d; modulo; push 0; equal; branch next; jump try
  prime:; load count; push 1; add; store count
  load hash; load n; xor; push 16777619; multiply; push 4294967296; modulo; store hash; jump next
  done:; halt
ASSEMBLY

run_benchmark { Machine.new(Machine.assemble(SOURCE)).run }
