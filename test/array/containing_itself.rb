# An array that contains itself prints, compares and hashes, but cannot be flattened or joined.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

one = [1]
one << one
other = [1]
other << other
p one, one == other, one.eql?(other), one <=> other, one.hash == other.hash, one.hash == [1, one].hash, one.flatten(1)
attempt { one.flatten }
attempt { one.join }
