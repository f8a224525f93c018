# frozen_string_literal: true

# test: long 2000
# test: flags --jit-wait
# Each operator meets numbers at the edges of a word, a fixnum and two limbs. The model does the same sum with operands
# so scaled or offset that only the general arithmetic of large numbers can be used.
require_relative "support/property"

FAR = 2**300
EDGES = [0, 1, 7, 30, 31, 32, 53, 61, 62, 63, 64, 65, 124, 126, 127, 128].freeze

def sign = one_of([1, -1])
def small = below(200) - 100
def edge(bits = one_of(EDGES)) = sign * (below(4) == 0 ? below(2**bits + 1) : 2**bits + below(5) - 2)
def fixnum = edge(one_of(EDGES.take_while { it <= 62 })).clamp(-2**62, 2**62 - 1)
def far(n) = n * FAR + FAR * FAR
def near(n) = Integer(n.to_s(16), 16) # By way of text, so that it has the one right form.
def shifted(a, places) = a * 2**(300 + places) / FAR

MODELS = {
  "a + b" => ->(a, b) { (a * FAR + b * FAR) / FAR },
  "a - b" => ->(a, b) { (far(a) - far(b)) / FAR },
  "a * b" => ->(a, b) { (a + FAR) * (b + FAR) - (a + b + FAR) * FAR },
  "a / b" => ->(a, b) { (a * FAR) / (b * FAR) },
  "a % b" => ->(a, b) { (a * FAR) % (b * FAR) / FAR },
  "a.divmod(b)" => ->(a, b) { (a * FAR).divmod(b * FAR).then { |whole, rest| [whole, rest / FAR] } },
  "a.remainder(b)" => ->(a, b) { (a * FAR).remainder(b * FAR) / FAR },
  "a & b" => ->(a, b) { (a * FAR & b * FAR) / FAR },
  "a | b" => ->(a, b) { (a * FAR | b * FAR) / FAR },
  "a ^ b" => ->(a, b) { (a * FAR ^ b * FAR) / FAR },
  "a << (b % 141 - 70)" => ->(a, b) { shifted(a, b % 141 - 70) },
  "a >> (b % 141 - 70)" => ->(a, b) { shifted(a, 70 - b % 141) },
  "a[b & 127]" => ->(a, b) { shifted(a, -(b % 128)) % 2 },
  "[-a, ~a, a.abs, a.succ, a.pred]" => ->(a, _) { [-a * FAR, -FAR - a * FAR, (a * FAR).abs, a * FAR + FAR, a * FAR - FAR].map { it / FAR } },
  "[a < b, a <= b, a == b, a <=> b]" => ->(a, b) { (far(a) <=> far(b)).then { [it < 0, it <= 0, it == 0, it] } },
  "a**(b & 3)" => ->(a, b) { (a * FAR)**(b % 4) / FAR**(b % 4) },
  "(a * b + a) & 0xffff_ffff" => ->(a, b) { ((a * FAR * b + a * FAR) / FAR) % 2**32 },
  "(a * b) % 1_000_003" => ->(a, b) { a * FAR * b % (1_000_003 * FAR) / FAR }
}.freeze

def outcome
  yield
rescue ZeroDivisionError => e
  e.class
end

# A small number that was left in a large one's form would print alike, but be another key.
def compare(operation, model, a, b)
  actual = outcome { operation.call(a, b) }
  same [a, b, outcome { model.call(a, b) }], [a, b, actual]
  Array(actual).grep(Integer).each { same [true, near(it).hash], [near(it).eql?(it), it.hash] }
end

def operation_for(code)
  eval("def operate(a, b) = #{code}")
  method(:operate)
end

property("large numbers divide into what multiplies back", 200) do
  a, b = edge * FAR + edge, edge * FAR + 1
  whole, rest = a.divmod(b)
  same [a, true, a], [whole * b + rest, rest.abs < b.abs && rest * b >= 0, (a & b) + (a | b) - b]
end

# A method is compiled for what it has met so far: small numbers, then any fixnums, then anything.
MODELS.each do |code, model|
  operation = nil
  property(code, 300) do |step|
    if step % 300 == 0
      operation = operation_for(code)
      250.times { operation.call(small, below(100) + 1) }
    end
    a, b = step % 300 < 150 ? [fixnum, fixnum] : [edge, edge]
    compare(operation, model, a, b)
  end
end

# The compiler has sequences of its own for a constant operand.
property("with a constant operand", 60) do
  code, model = one_of(MODELS.first(12))
  b = one_of([small, fixnum, sign * 2**below(63)])
  operation = operation_for(code.gsub(/\bb\b/, "(#{b})"))
  250.times { outcome { operation.call(small, b) } }
  20.times { compare(operation, model, fixnum, b) }
end
