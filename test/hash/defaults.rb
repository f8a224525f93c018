# A default value, a default proc and an overridden `default` answer for absent keys, but not in `fetch`.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

counts = Hash.new(0)
"banana".each_char { |char| counts[char] += 1 }
p counts, counts["z"], counts.values_at("a", "z"), counts.dup.default, counts.compact.default, counts.select { true }.default

squares = Hash.new { |hash, n| hash[n] = n * n }
p squares[4], squares.dig(5), [6].map(&squares), squares, squares.default
p Class.new(Hash) { def default(key = nil) = [key] }.new[:missing]
p counts.fetch("z", 1), counts.fetch("z") { |key| key * 2 }
puts(failure { counts.fetch("z") })
puts(failure { counts.default_proc = ->(only) { only } })
puts(failure { Hash.new(1) { 2 } })
puts(failure { counts.freeze.default = 1 })
