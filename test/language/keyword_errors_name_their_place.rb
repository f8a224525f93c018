def report
  yield
rescue ArgumentError => e
  puts "#{e.message}, from line #{e.backtrace_locations[0].lineno}"
end

def needs(_first, size:) = size
def refuses(*items, **nil) = items

report { needs(1, 2) }
report { needs(1, 2, size: 3) }
report { needs(other: 3) }
report { refuses(size: 3) }
