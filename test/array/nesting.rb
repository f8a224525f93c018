# Flattening, transposing and the combinatorial methods.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p [1, [2, [3, [4]]], []].flatten, [1, [2, [3]]].flatten(1), [1].flatten!, [[1, 2], [3, 4]].transpose, [].transpose
p 2_000.times.inject([:core]) { |inner, _| [inner] }.flatten
p [[1, :a], [2, :b]].assoc(2), [[1, :a], [2, :b]].rassoc(:a), [1, 2].product([3, 4], [5]), [1].product([])
%i[combination permutation repeated_combination repeated_permutation].each do |name|
  p([-1, 0, 2, 4].map { |length| [1, 2, 3].public_send(name, length).then { |all| [all.size, all.count] } })
  p [1, 2, 3].public_send(name, 2).to_a
end
attempt { [[1], [2, 3]].transpose }
