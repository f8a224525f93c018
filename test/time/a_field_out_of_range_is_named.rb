[[13], [0], [16], [-1], [1, 0], [1, 32], [1, 1, 25], [1, 1, 32], [1, 1, 24, 1], [1, 1, 1, 60], [1, 1, 1, 64],
 [1, 1, 1, 1, 61], [1, 1, 1, 1, 64]].each do |fields|
  Time.utc(2012, *fields)
rescue ArgumentError => e
  puts "#{fields}: #{e.message}"
end
