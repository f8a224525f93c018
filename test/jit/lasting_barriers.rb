# frozen_string_literal: true

# One barrier serves a whole loop, though the collector runs in the middle of it.
# test: long 50
class Holder
  attr_reader :first, :second

  def fill(turns)
    i = 0
    while i < turns
      @first = "first #{i}"
      GC.start(full_mark: false) if i % 1000 == 999
      @second = [i]
      i += 1
    end
  end
end

HOLDER = Holder.new
def fill_constant(turns) = HOLDER.fill(turns)

[Holder.new, HOLDER].each do |holder|
  300.times { holder.equal?(HOLDER) ? fill_constant(2) : holder.fill(2) }
  GC.start
  holder.equal?(HOLDER) ? fill_constant(2100) : holder.fill(2100)
  GC.start(full_mark: false)
  Array.new(2000) { ["filler #{it}"] }
  p holder.first, holder.second
end
