p((1..10).select { |n| true if (n == 2)..(n == 4) })
p((1..10).select { |n| true if (n % 4 == 0)..(n.even?) })
p((1..10).select { |n| true if (n % 4 == 0)...(n.even?) })

def starts_afresh(list) = list.select { |n| true if (n == 1)..(n == 9) }
p starts_afresh([0, 1, 2])
p starts_afresh([3, 4])

def two_in_one_loop
  n = 0
  while (n += 1) < 7
    print "a#{n} " if (n == 1)..(n == 3)
    print "b#{n} " unless (n == 2)..(n == 5)
  end
  puts local_variables.inspect
end
two_in_one_loop
