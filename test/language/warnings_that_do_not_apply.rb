# test: flags -w
module Helpers
  module_function

  def twice(number) = number * 2
  module_function :twice
end

if Helpers.twice(1) == 2
  def visit = :no_block
else
  def visit = yield
end
p(visit { 1 })

[1, String].each do |other|
  Class.new.include(other)
rescue TypeError => e
  puts e.message
end
