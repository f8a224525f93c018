# Integers add exactly, floats with their rounding errors made good, and other things by +.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p [].sum, [1, 2].sum(10), [2**62, 2**62, -1].sum, ([0.1] * 10).sum, [1, 1e100, 1.0, -1e100].sum, [0.1, 0.2, 0.3].sum(0.0)
p [1.0, Float::INFINITY].sum, [Float::INFINITY, -Float::INFINITY].sum, [[1], [2]].sum([]), %w[a b].sum("")
p([1, 2, 3].sum { _1 * 2 }, (1..10).sum { 0.1 }, Array.new(10).sum { 0.1 }, [1, 2].sum { 2**61 * _1 })
attempt { ["a"].sum }
attempt { [1, nil].sum }
