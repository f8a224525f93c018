# frozen_string_literal: true

# test: long
# test: flags --disable-gems
# Keeps the fuzz targets working without libFuzzer: each takes its seeds, and each seed with one byte changed.
require_relative "support/target"

random = Random.new(1)
Fuzz::NAMES.each do |name|
  target = Fuzz.target(name)
  target.seeds.map(&:b).each do |seed|
    target.call(seed)
    3.times { target.call(seed.dup.tap { it.setbyte(random.rand(seed.size), random.rand(128)) }) }
  end
  puts name if target.words.all?(String)
end
