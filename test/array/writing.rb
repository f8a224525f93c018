# Storing an item or a run, which may pad the array or come from the array itself.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

def changed(list = [0, 1, 2, 3])
  yield list
  list
end

p(changed { |a| a[6] = :x }, changed { |a| a[-4] = :x }, changed { |a| a[1, 2] = :x }, changed { |a| a[1, 0] = %i[x y] })
p(changed { |a| a[6, 2] = [:x] }, changed { |a| a[0..-1] = [] }, changed { |a| a[2..] = [7, 8, 9] })
p(changed { |a| a[1, 1] = a }, changed { |a| a.concat(a, a) }, changed { |a| a.push(*a) }, changed { |a| a.unshift(*a) })
p(changed { |a| a.insert(-2, :x, :y) }, changed { |a| a.insert(6, :x) }, changed { |a| a.replace(a) })
p(changed { |a| a.fill(:x, 2) }, changed { |a| a.fill(:x, 5, 1) }, changed { |a| a.fill(1..2) { |i| -i } })
p(changed(&:rotate!), changed { |a| a.rotate!(-5) }, changed(&:reverse!), (1..99).to_a.rotate(40).values_at(0, 58, 59))
p(changed { |a| p a.slice!(1, 2) }, changed { |a| p a.delete_at(-2) }, changed { |a| p a.pop(2), a.shift(9) })
p(changed([1, nil, 1.0, 2]) { |a| p a.delete(1), a.delete(5) { :none }, a.compact!, a.compact! })
attempt { changed { |a| a[-5] = 0 } }
attempt { changed { |a| a[-5..] = 0 } }
attempt { changed { |a| a[0, -1] = 0 } }
attempt { changed { |a| a[2**62] = 0 } }
attempt { changed { |a| a.insert(-6, 0) } }
attempt { changed { |a| a.fill(0, 1, 2**62) } }
p [1].fill(9, 3, 0), [1].fill(9, 3..1), [1].fill(9, 3)
