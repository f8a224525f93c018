# Through any mix of changes at both ends and between, an array holds what a String given the same changes holds.
list = []
model = +""
seed = 7
2_000.times do |step|
  seed = ((seed * 1_103_515_245) + 12_345) % (2**31)
  letter = (97 + (step % 26)).chr
  place = (seed >> 4) % (list.size + 1)
  case (seed >> 16) % (step % 1_000 < 600 ? 6 : 12)
  when 0, 1 then list.push(letter) && (model << letter)
  when 2, 3 then list.unshift(letter) && model.prepend(letter)
  when 4 then list.insert(place, letter, letter.upcase) && model.insert(place, letter + letter.upcase)
  when 5, 6, 7 then list.shift && model.slice!(0)
  when 8, 9 then list.pop && model.chop!
  else list.slice!(place, 3) && model.slice!(place, 3)
  end
  raise "differs at step #{step}" if step % 50 == 0 && list.join != model
end
p list.size, list.join == model
