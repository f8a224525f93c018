def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

runs = 0
flaky = Enumerator.new do |out|
  out << :first
  raise "broken" if (runs += 1) == 1
  out << :second
end
5.times { attempt { flaky.next } }
