# A library sees the main script's locals, even when the script has no block to capture them.
count = 1
require_relative "fixtures/reads_top_level"
p count
