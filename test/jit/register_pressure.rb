# More variables than registers go round a loop, trade places, and survive an exit.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

integers = Array.new(20) { "i#{it}" }
floats = Array.new(20) { "f#{it}" }
eval <<~RUBY
  def shuffle(turns, step)
    #{integers.join(", ")} = #{(1..20).to_a.join(", ")}
    #{floats.join(", ")} = #{(1..20).map { it * 0.5 }.join(", ")}
    while (turns -= 1) >= 0
      #{(integers + floats).join(", ")} = #{(integers.rotate + floats.rotate(7)).join(", ")}
      i0 += turns == 3 ? step : i9 / 3
      f0 += turns.odd? ? Math.sin(0.0) : f5
    end
    [#{(integers + floats).join(", ")}]
  end
RUBY

warm :shuffle, 9, 1
p shuffle(9, 1), shuffle(9, MAX)
