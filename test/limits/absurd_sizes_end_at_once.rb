# test: long
def outcome
  yield
rescue ArgumentError, NoMemoryError, SyntaxError, SystemStackError => e
  e.class
end

p(outcome { (1..(2**60)).first(2**59) })
p(outcome { [1].cycle.first(2**60) })
p(outcome { File.open("/dev/zero") { it.read(2**60) } })
p [SyntaxError, SystemStackError].include?(outcome { eval("#{"(" * 100_000}1#{")" * 100_000}") })

p 1r.round(2**30), Rational(1, 8).floor(2**40), Rational(1, 3).round(3)
p Time.at(1, 5, :nsec).round(2**31).nsec

p File.fnmatch("#{"{" * 100_000}a#{"}" * 100_000}", "a", File::FNM_EXTGLOB)
p File.fnmatch("{a,b}" * 100, "a" * 100, File::FNM_EXTGLOB)
p Dir.glob("#{"{" * 100_000}fixtures#{"}" * 100_000}")
