# Core methods that compiled code does in line are redefined afterwards.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

def after(code, *arguments)
  eval("def probed(a = nil, b = nil) = (#{code})")
  warm :probed, *arguments
  yield
  puts "#{code}: #{outcome { probed(*arguments) }}"
end

list = [1]
Thing = Class.new
after("a[0]", list) { def list.[](_index) = :own }
after("a != b", nil, 1) { NilClass.define_method(:==) { |_| true } }
after("case a when 1 then :one when 2 then :two end", 2) { Integer.define_method(:===) { |_| true } }
after("Math.sqrt(a)", 4.0) { def Math.sqrt(_) = :root }
after("a * b", 1.5, 2) { Float.define_method(:*) { |_| :product } }
after("a.map(&:abs)", [-1]) { Integer.define_method(:abs) { :absolute } }
after("Thing.new.instance_variables") { Thing.define_method(:initialize) { @set = 1 } }
after("Thing.new.class") { def Thing.new = :made }
