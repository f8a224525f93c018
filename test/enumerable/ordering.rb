# Sorting and extremes, by <=>, by a block and by a key.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

class Listed
  include Enumerable

  def initialize(*items) = @items = items
  def each(&) = @items.each(&)
end

words = Listed.new("pear", "fig", "banana", "apple")
p words.sort, words.sort_by(&:size), words.min, words.max, words.minmax, words.min(2), words.max(2)
p words.min_by(&:size), words.max_by(&:size), words.minmax_by(&:size), words.max_by(2, &:size), words.max { |a, b| b <=> a }
p [Listed.new.min, Listed.new.minmax, Listed.new.max_by(&:size)]
attempt { words.min(-1) }
attempt { Listed.new(1, nil).max }
