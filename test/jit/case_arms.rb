# A jump table meets keys that it has not seen, and keys that it cannot look up.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

table = "case a when 1 then :one when 2, 3 then :few when :a then :symbol when nil then :none when -9 then :low else :other end"
probe table, [1], [3], [:a], [nil], [-9], [7], [false], [2.0], ["a"]
probe table, [7], [1], [1.0]
