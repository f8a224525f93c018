# sprintf's directives, and its errors for malformed ones.
def show(template, *values)
  p format(template, *values)
rescue ArgumentError, KeyError => e
  p e
end

show "%d|%5d|%-5d|%05d|%+d|% d|%.3d|%d|%d", 1, 2, 3, -4, 5, 6, 7, "0x1f", 2**70
show "%x|%#X|%#o|%#b|%08b|%#x", 255, 255, 8, 5, 5, 0
show "%x|%#x|%+x|%08X|%.6b|%o|%x", -255, -256, -255, -2, -5, -8, -1
show "%f|%.2f|%8.3f|%-8.1e|%g|%G|%a|%+08.1f|%.1f", 1.5, 2.345, -1, 1234.5, 1e-5, 1e20, 0.5, 3.14, 2**70
show "%f|%+f|%08f|%f|%f", Float::INFINITY, Float::NAN, -Float::INFINITY, -0.0, "1e2"
show "%s|%5s|%-5s|%.2s|%p|%c|%c|%%", :a, "é", nil, "héllo", "q", 233, "xyz"
show "%2$s %1$*3$d", 1, "b", 4
show "%*d|%.*f", -4, 1, 1, 2.25
show "%<a>05.1f %{b} %-4{b}|", { a: 1, b: :x }
["%", "%y", "%d %d", "%1$d %d", "%5-d", "%<a>d"].each { |template| show template, 1 }
show "%<b>d", { a: 1 }
show "%.2f|%.2f|%.2f|%.1e|%.0a|%a", 2.675, 5.015, 5.025, 1.15, 1.5, 5e-324
