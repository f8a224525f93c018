require_relative "../io/fixtures/scratch"

begin
  require "no/such/library"
rescue LoadError => e
  p e.message, e.path
end

File.write("fails.rb", "raise 'not this time'")
2.times { show_error { require "./fails" } }
show_error { load "absent.rb" }
show_error { require nil }
show_error { eval("require_relative 'x'") }

# test: flags --disable-gems
