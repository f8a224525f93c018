# frozen_string_literal: true

# Checks that range analysis drops were not needed, and those that were needed stay.
LARGEST = (2**62) - 1

def count_up(from, to)
  i = from
  i += 1 while i < to
  i += 1 while i <= to
  i
end
400.times { count_up(0, 5) }
p count_up(LARGEST - 3, LARGEST), count_up(-LARGEST - 1, -LARGEST + 2)

def count_down(from, to)
  from -= 1 while from >= to
  from
end
400.times { count_down(5, 0) }
p count_down(-LARGEST + 2, -LARGEST - 1)

def sum_from(items, i)
  sum = 0
  while i < items.size
    sum += items[i] || 100
    items.pop if items[i] == 9
    sum += items[i] || 1000
    i += 1
  end
  sum
end
400.times { sum_from([1, 2, 3], 0) }
p sum_from([1, 2, 3], -2), sum_from([1, 2, 3], -5), sum_from([1, 9], 0)

def masked(a, b) = ((a & 0x7fffffff) * (b & 0xffffffff)) + ((a & 0xff) << 54) + ((b % 3) << (a & 63))
400.times { masked(it & 15, it) }
p masked(-1, -1), masked(62, 2), masked(0xff00, 1)

def divided(n) = [n / 3, n % 3, n / 10, n % 1_000_000_007, n / LARGEST, (n & 0xffff) / 7, (n & 0x7fffffff) % 641]
400.times { divided(it) }
[0, -1, -3, -10, 29, 2**31, (2**31) - 1, -(2**40) - 1, LARGEST, LARGEST - 1, -LARGEST - 1].each { p divided(it) }
