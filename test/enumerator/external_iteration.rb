def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

numbers = [1, 2].each
p numbers.peek, numbers.next, numbers.next
2.times { attempt { numbers.next } }
p numbers.rewind.next, loop { numbers.next }, numbers.instance_variables
attempt { numbers.dup }

shapes = Enumerator.new { |out| out.yield; out.yield(1); out.yield(1, 2); out.yield([1, 2]) }
p Array.new(4) { shapes.next_values }, shapes.rewind.then { Array.new(4) { shapes.next } }

mapper = [1, 2].map
p loop { mapper.feed(mapper.next * 10) }
