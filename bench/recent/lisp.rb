# frozen_string_literal: true

# A small Lisp: a reader, chained environments, closures, and special forms by pattern matching.

require_relative "../harness/harness"

class Environment
  def initialize(bindings, outer = nil)
    @bindings = bindings
    @outer = outer
  end

  def [](name) = @bindings.fetch(name) { @outer ? @outer[name] : raise(NameError, "unbound: #{name}") }

  def define(name, value)
    @bindings[name] = value
  end
end

Closure = Struct.new(:parameters, :body, :environment) do
  def call(*arguments) = evaluate(body, Environment.new(parameters.zip(arguments).to_h, environment))
end

def read(tokens)
  token = tokens.shift
  return token.match?(/\A\d/) ? token.to_i : token.to_sym unless token == "("

  list = []
  list << read(tokens) until tokens.first == ")"
  tokens.shift
  list
end

def evaluate(form, environment)
  case form
  in Symbol then environment[form]
  in Integer then form
  in [:quote, datum] then datum
  in [:if, test, consequent, alternative]
    evaluate(evaluate(test, environment) ? consequent : alternative, environment)
  in [:define, name, value] then environment.define(name, evaluate(value, environment))
  in [:lambda, parameters, body] then Closure.new(parameters, body, environment)
  in [operator, *operands]
    evaluate(operator, environment).call(*operands.map { |operand| evaluate(operand, environment) })
  end
end

BUILTINS = {
  "+": ->(a, b) { a + b }, "-": ->(a, b) { a - b }, "*": ->(a, b) { a * b }, "<": ->(a, b) { a < b },
  cons: ->(head, tail) { [head, *tail] }, car: :first.to_proc, cdr: ->(list) { list.drop(1) }, null?: :empty?.to_proc
}.freeze

SOURCE = <<~LISP
  (define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))
  (define range (lambda (a b) (if (< a b) (cons a (range (+ a 1) b)) (quote ()))))
  (define map (lambda (f l) (if (null? l) l (cons (f (car l)) (map f (cdr l))))))
  (define fold (lambda (f a l) (if (null? l) a (fold f (f a (car l)) (cdr l)))))
  (fold + 0 (map (lambda (n) (* n (fib 9))) (range 0 150)))
LISP

run_benchmark do
  environment = Environment.new(BUILTINS.dup)
  SOURCE.lines.map { |line| evaluate(read(line.scan(/[()]|[^\s()]+/)), environment) }.last
end
