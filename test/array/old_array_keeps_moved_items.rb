# Young items survive being moved about within an array that is large and old.
list = Array.new(40_000, 0)
GC.start
GC.start
[0, 150, 20_000, -150].each do |place|
  list[place, 2] = ["young #{place}", "pair #{place}"]
  list.insert(place < 0 ? -200 : 300, *Array.new(70, 0))
  list.delete_at(place < 0 ? -170 : 290)
  list.unshift("front #{place}").concat(["back #{place}"])
  GC.start(full_mark: false)
  200.times { |i| "garbage #{i}" }
end
p list.grep(String)
