# frozen_string_literal: true

p format("%.2147483647g", 1.5)
[2.0**-1000, Float::MAX, 0.1, 0.0, -7, 6r / 2].product(%w[%.*f %.*e %#.*G %.*g %.*a %+#.*A], [1074, 1075, 3000]) do |number, spec, places|
  text = format(spec, places, number)
  puts "#{text.size} #{text.sum} #{text[0, 6]}...#{text[-8..]}" if places != 1074 || spec == "%.*f"
end
