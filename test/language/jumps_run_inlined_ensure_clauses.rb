# `break` and `return` through inlined `ensure` clauses run each once, also when a clause meets a new type part-way.
def guarded(log, extra)
  yield
ensure
  log[0] += extra
end

def search(log, extra, how)
  found = guarded(log, extra) do
    { a: 1, b: 2, c: 3 }.each do |key, value|
      guarded(log, extra) { return [:returned, key] if how == :return && value == 2 }
      break key if how == :break && value == 3
    end
  end
  [:fell_through, found]
ensure
  log[1] += extra
end

log = [0, 0]
results = Hash.new(0)
6000.times do |i|
  extra = { 5000 => 0.5, 5001 => 2**64, 5002 => 0.25 }.fetch(i, 1)
  results[search(log, extra, i.even? ? :return : :break)] += 1
  next unless i.between?(4999, 5002)

  p log
  log = [0, 0]
end
p results, log

# test: long 100
