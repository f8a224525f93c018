# The methods that make one Hash from another.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

hash = { a: 1, b: nil, c: 3 }
p hash.select { |_, value| value }, hash.reject { |key| key == :a }, hash.compact, hash.invert
p hash.dup.select! { true }, hash.dup.delete_if { |_, value| value }
p hash.merge({ a: 10 }, { d: 4 }), hash.merge({ b: 2, e: 5 }) { |*conflict| conflict }
p hash.transform_values(&:to_i), hash.transform_keys({ a: :z }, &:to_s), hash.to_h { |key, value| [value, key] }
p({ 1 => :a, 2 => :b, 3 => :c }.transform_keys!(&:succ))
p hash.slice(:c, :a, :x), hash.except(:b), hash.flatten, hash.key(3), hash.assoc(:a), hash.rassoc(3)
p hash.any? { |_, value| value.nil? }, hash.each.size, hash.map { |pair| pair }
puts(failure { hash.to_h { 1 } })
puts(failure { hash.merge(1) })
