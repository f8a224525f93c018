def failure
  yield
rescue NoMatchingPatternKeyError => e
  p [e.message, e.key, e.matchee]
rescue NoMatchingPatternError, TypeError => e
  puts "#{e.class}: #{e.message}"
end

failure { 1 => String }
failure { 1 => [] }
failure { 1 => { a: } }
failure { [1] => [_, _] }
failure { [1] => [_, _, *] }
failure { [1] => [*, 2, *] }
failure { [[1]] => [[2]] }
failure { { a: 1 } => { b: } }
failure { { a: 1 } => {} }
failure { { a: 1, b: 2 } => { a:, **nil } }
failure { case 1; in n if n > 1 then n end }
failure { case 1; in 2 then 2; in 3 then 3 end }

wrong = Object.new
def wrong.deconstruct = 1
def wrong.deconstruct_keys(_) = 1
failure { wrong => [] }
failure { wrong => { a: } }
