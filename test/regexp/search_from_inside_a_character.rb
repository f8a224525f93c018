# frozen_string_literal: true

# test: long
# Giving characters back must stop where the repeat began, though that is no boundary.
require "strscan"
scanner = StringScanner.new("あいう", fixed_anchor: true)
(0..9).each do |position|
  scanner.pos = position
  p scanner.match?(/.*(?:\d|(?=z))/)
end
