# Each method is compiled while it sees the usual arguments, and is then given the ones that its IR leaves to C.
def show(name, usual, *odd)
  3000.times { send(name, *usual.map(&:dup)) }
  results = [usual, *odd].map do |arguments|
    send(name, *arguments)
  rescue StandardError => e
    e.class
  end
  puts "#{name}: #{results.inspect}"
end

def order(a, b) = a <=> b
def limit(x, low, high) = x.clamp(low, high)
def extremes(a, b) = [[a, b].min, [a, b].max]
def greatest(list) = list.max
def least_by(list) = list.min_by { |x| x }
def rounded(x) = [x.round, x.ceil]
def undefined(x) = x.nan?
def last_two(list) = [list.pop, list.pop, list.size]
def covered(range, x) = [range.cover?(x), range === x]
def first_code(text) = [text.size, text.ord]
def grown(text, tail) = [text.size, (text << tail).size]
def byte_sum(text) = text.each_byte.sum
def entries(hash) = [hash.size, hash.empty?, hash.map { |key, value| [key, value] }]
def thinned(hash) = hash.each_key.map { |key| [key, hash.delete(key + 1), hash.size] }

top = (2**62) - 1
show :order, [1, 2], [2, 1], [3, 3], [top, -top - 1], [-top - 1, top], [1, 1.5], [2**70, 1], [1, "a"]
show :limit, [5, 1, 9], [0, 1, 9], [10, 1, 9], [5, 9, 1], [5, nil, 3], [5, 5.5, 9], [2**70, 1, 9]
show :extremes, [1, 2], [2, 1], [-3, -3], [1, 0.5], [2**70, 1], [1, nil]
show :greatest, [[1, 2]], [[]], [[4]], [[1, 9, 3]], [[1, 2, 2.5, 0]]
show :least_by, [[3, 1, 2]], [[3, 0.5, 2]], [[3, "a"]]
show :rounded, [1.4], [2.5], [-2.5], [0.49999999999999994], [-0.2], [3.0], [4_503_599_627_370_497.0], [1e20], [0.0 / 0]
show :undefined, [1.0], [0.0 / 0], [1.0 / 0]
show :last_two, [[1, 2, 3]], [[1]], [[]], [[1].freeze]
show :covered, [1..5, 3], [1..5, 5], [1...5, 5], [1..5, 0], [1..top, top], [1..5, 2.5], [1.., 7], [1..5, 2..3]
show :first_code, ["abc"], ["é"], [""], ["\xff".b], ["a".encode("UTF-16LE")]
show :grown, [+"ab", "c"], [+"ab", "é"]
show :byte_sum, ["abc"], [""], ["é"]
show :entries, [{ a: 1, b: 2 }], [{}], [{ a: 1, b: 2, c: 3 }.tap { |hash| hash.delete(:b) }]
show :thinned, [{ 1 => 1, 2 => 2, 3 => 3, 4 => 4 }]

class Integer
  def <=>(other) = self == other ? 0 : (self < other ? 1 : -1)
end
p order(1, 2), limit(5, 9, 1)
