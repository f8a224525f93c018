class Cell
  attr_accessor :value

  def [](*keys) = (puts "read #{keys}"; @value)

  def []=(*keys, value)
    puts "write #{keys} #{value}"
    @value = value
    :ignored
  end

  def bump = self.hidden += 1

  private

  def hidden = 1

  def hidden=(value)
    puts "hidden #{value}"
  end
end

cell = Cell.new
p(cell.value ||= 1, cell.value ||= 2, cell.value &&= 3, cell.value += 4, cell.value **= 2)
p(cell[] = 1, cell[1, 2] += 1, cell[*[3, 4]] *= 5, cell[*[], 6] ||= 0, cell[*[7]] = 8)
p cell.[]=(1, 2)
p cell.bump

nothing = nil
p(nothing&.value = raise("not evaluated"))
p(nothing&.value += raise("not evaluated"))
p(cell&.value -= 1)

FIRST ||= 1
FIRST ||= 2
Cell::SECOND ||= 3
p [FIRST, Cell::SECOND]

class Cell
  @@count ||= 10
  @@count += 1
  p @@count
end

$total ||= 1
$total <<= 3
@unset &&= 1
p [$total, @unset, defined?(@unset)]
