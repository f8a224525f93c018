# join and inspect, and the encodings of their results.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p [1, [:b, [nil, "é"]], 2.5].join(","), [[], 1].join("-"), [].join, ["é", nil, :a].inspect
p([[], [1], ["a"], ["a".b, "é"]].map { |list| list.join.encoding }, [].inspect.encoding)
attempt { [1, 2].join(3) }
attempt { ["é", "\xff".b].join }
