# Bisecting integers and floats, with or without both ends.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p((1..100).bsearch { _1 * _1 >= 50 }, (1...8).bsearch { _1 >= 8 }, (1..100).bsearch { 42 <=> _1 })
p((0..).bsearch { _1 >= 1_000 }, (..0).bsearch { _1 >= -77 }, (0.0..).bsearch { _1 * _1 >= 2 }, (-1.0..1).bsearch { _1 >= -0.25 })
attempt { ("a".."b").bsearch { true } }
