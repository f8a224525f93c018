def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

attempt { Set[1].freeze << 2 }
attempt { Set[1].freeze.clear }
attempt { Set.new(1) }
attempt { Set[1].subset?([1]) }
attempt { Set[1].then { |set| set.each { set << 2 } } rescue $!.class }
attempt { Set[1].then { |set| set.add(set).flatten } }
