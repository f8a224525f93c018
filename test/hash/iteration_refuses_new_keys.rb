# No key may be added during an iteration, and the ban ends however the iteration does.
def failure
  yield
  "nothing raised"
rescue StandardError => e
  "#{e.class}: #{e.message}"
end

hash = { a: 1, b: 2, c: 3 }
puts(failure { hash.each_key { hash[:new] = 0 } })
puts(failure { hash.each_key { hash.rehash } })
puts(failure { hash.each_key { hash.replace({ z: 1 }) } })
hash[:after_raise] = 4
hash.each_value { |value| break if value == 2 }
hash[:after_break] = 5
catch(:out) { hash.each_pair { hash.each_pair { throw :out } } }
hash[:after_throw] = 6
p hash

seen = []
hash.each do |key, value|
  seen << key
  hash[key] = -value
  hash.delete(:b)
  hash.clear if key == :after_raise
end
p seen, hash
