# A C method's keywords are gathered in a Hash that only its list of arguments holds.
numbers = (1..20).to_a
lists = Array.new(40) do |round|
  list = Enumerator.new { |yielder| yielder.yield(*numbers, round: round.to_s) }.first
  [].push(1, 2, 3, 4, 5, 6, 7, 8, 9, round: round.to_s).last == list.last
end
p lists.uniq
