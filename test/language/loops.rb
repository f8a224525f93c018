i = 0
i += 1 while i < 3
i += 1 until i == 5
begin i += 1 end while false
p i

p(while true do break end)
p(until false do break 1, 2 end)
p(while false do end)

odd = []
i = 0
while (i += 1) < 6
  next if i.even?

  odd << i
end
p odd

i = 0
begin
  i += 1
  next if i < 3

  print i
end until i == 4
puts

turns = []
i = 0
while i < 2
  i += 1
  turns << i
  redo if turns.size.between?(2, 3)
end
p turns

turns = []
[1, 2].each do |n|
  turns << n
  redo if turns.size == 1
end
p turns

for n in 1..3 do last = n end
p [n, last]
for a, (b, c) in [[1, [2, 3]]] do p [a, b, c] end
for a, *b in [[1, 2, 3], 4] do p [a, b] end
for @item in [[1, 2]] do p @item end
p(for n in 1..9 do break n if n == 4 end)
p(for n in [1] do next end)
for x in [1, 2] do for y in [3] do [4].each { |z| print x + y + z, " " } end end
puts
