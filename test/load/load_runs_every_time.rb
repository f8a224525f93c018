require_relative "../io/fixtures/scratch"

File.write("counts.rb", "$runs = ($runs || 0) + 1; p [File.basename(__FILE__), __FILE__.start_with?('/'), self]")
File.write("defines.rb", "WRAPPED = 1; def wrapped = 2; p wrapped")
p load("counts.rb"), load("./counts.rb"), $runs
wrapper = Module.new
load "defines.rb", wrapper
p wrapper::WRAPPED, defined?(WRAPPED), respond_to?(:wrapped, true)
