p 1_000, -0x10, 2**62, 4_611_686_018_427_387_904, -4_611_686_018_427_387_905, 1.5, -0.0, 1e300, ?a
p :a, :"a b", :"x#{1}", %i[a b], %W[a#{1} b]
p "a" "b" "#{1}#{nil}#{:c}" "d", "\u00e9".encoding, "#{1}".encoding, __ENCODING__
p 1..2, 1...2, (1..), (..2), "a".."b"
p(<<~TEXT)
  one
    #{1 + 1}
TEXT

def fresh = ["a", [1], { a: 1 }, "#{1}"]
def shared = [1..2, /a/, "a".freeze, 2**0]
p(fresh.zip(fresh).map { |a, b| a.equal?(b) }, shared.zip(shared).map { |a, b| a.equal?(b) })

odd = Object.new
def odd.to_s = 1
p "#{odd}".start_with?("#<Object")

p({ a: 1, **{ b: 2 }, "c" => 3, **nil }, { "key" => 1 }.keys[0].frozen?)
p /a#{1}/ix, Array.new(2) { |n| /#{n}/o }
if /(?<year>\d+)-(?<month>\d+)/ =~ "x 2020-05 y"
  p [year, month]
end
p [$`, $&, $', $+, $1, $3]

def `(command) = "ran #{command}"
p `a #{1}`
