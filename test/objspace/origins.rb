# test: long 20
require "objspace"

def make = [Object.new, "a".dup]

3000.times { make }
plain, copy = ObjectSpace.trace_object_allocations { make }
later = Object.new
GC.start
[plain, copy, later, 1].each do |object|
  p [ObjectSpace.allocation_sourcefile(object)&.then { File.basename(it) }, ObjectSpace.allocation_sourceline(object)]
end
p ObjectSpace.allocation_method_id(plain), ObjectSpace.dump(plain).include?('"line":4')
ObjectSpace.trace_object_allocations_clear
p ObjectSpace.allocation_sourceline(plain)
