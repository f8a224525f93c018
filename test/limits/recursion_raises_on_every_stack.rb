# test: long 50000
def overflows?
  yield
  false
rescue SystemStackError
  true
end

def down = down
def missing = Class.new { def method_missing(*) = again }.new.again

array = 100_000.times.inject([]) { |inner, _| [inner] }
RECURSIONS = {
  method: -> { down },
  method_missing: -> { missing },
  through_c: -> { (again = ->(*) { [1, 2].sort(&again) }).call },
  marshal: -> { Marshal.dump(array) },
  load: -> { Marshal.load("\x04\b#{"[\x06" * 100_000}0") },
  inspect: -> { array.inspect },
  hash: -> { array.hash }
}.freeze

def survivors = RECURSIONS.reject { |_, body| overflows?(&body) }.keys

p Fiber.new { survivors }.resume
p Thread.new { survivors }.value
p Thread.new { Fiber.new { survivors }.resume }.value
