# test: long 20
require "coverage"

Coverage.start(:all)
require_relative "fixtures/sample"
sample = Sample.new
3000.times { sample.sign(it) }
[nil, "a", 1].each { sample.describe(it) }
sample.count_down(3)
sample.twice(sample.double(1))
result = Coverage.result.fetch(File.expand_path("fixtures/sample.rb"))
p result[:lines]
without_id = ->(place) { place.values_at(0, 2..) }
result[:branches].map { |decision, arms| [without_id[decision], arms.transform_keys(&without_id)] }
                 .sort_by { it.first.drop(1) }.each { p it }
p result[:branches].first(2).map { |decision, arms| [decision, *arms.keys].map { it[1] } }
result[:methods].sort_by { |(_, name), _| name }.each { p it }
p Coverage.line_stub("fixtures/sample.rb") == result[:lines].map { it && 0 }
