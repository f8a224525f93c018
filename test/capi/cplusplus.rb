require_relative "fixtures/extension"
require_extension "cplusplus"

p (Words.new << "one" << "two").each.map(&:upcase)
p(rescuing({ a: 1, "b" => 2 }) { raise "cast" })
