wrapper = Module.new
load File.join(__dir__, "fixtures/wrapped.rb"), wrapper
p wrapper.include?(Comparable), Object.include?(Comparable), wrapper.public_method_defined?(:helper), respond_to?(:helper, true)
