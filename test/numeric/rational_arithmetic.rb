def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p [1.5r, -0.25r, 0x10r, 123456789012345678901234567890r / 60]
p [(1 / 6r) + (1 / 3r), (1 / 6r) - (1 / 6r), (2 / 3r) * (9 / 4r), (2 / 3r) / -4, 1 - (1 / 3r), 0.5 + (1 / 4r), 1.quo(3)]
p [Rational(2**70, 6) + Rational(1, 2**65), Rational(-(2**62), -1), (1..20).sum { 1r / it }]
p [(2 / 3r)**-2, 2**-3, 4**(1 / 2r), 1r**(1 / 3r), (-1r)**((2**70) + 1), (7 / 2r).divmod(-1 / 3r)]
p [1 / 2r == 0.5, 1r == 1, 1r.eql?(1), 1 / 3r <=> 0.3, 2 <=> 5 / 2r, { 1 / 2r => :found }[2 / 4r]]
p(%i[up even down].map { (5 / 2r).round(half: it) })
p [(-7 / 2r).floor, (-7 / 2r).ceil, (-7 / 2r).to_i, (22 / 7r).round(2), (2200 / 7r).floor(-1)]
p [Rational(10**400, (10**400) + 1).to_f, [1, 1 / 3r].sum, [1 / 3r, 0.1, 0.2].sum, 1.step(2, 1 / 2r).to_a]
puts format("%.25f %8.2f %.0f %f %d", 1 / 3r, -1 / 8r, 5 / 2r, -1r / (10**9), 7 / 2r)
time = Time.at(3 / 2r).utc
p [time.to_r, time.subsec, (time - (1 / 8r)).nsec, Time.at(-1 / 4r).to_r, Time.at(1).subsec]
attempt { 1r / 0 }
attempt { 0r**-1 }
attempt { 2r**(2**70) }
attempt { 1r + nil }
attempt { 1r.round(1.0) }
attempt { Rational.allocate }
