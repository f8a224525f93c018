def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

z = Complex(1, 2)
p [2.5i, 3ri, Complex::I, 2.i, nil.to_c, Complex(1, -0.0), Complex(1, Float::NAN), Complex(1i, 1i)]
p [z + 1, 1 - z, z * z, 5 * Complex(1 / 2r, 3), z / 2, z / Complex(3, 4), z / z, z.fdiv(2), -z, z.conj]
p [z**3, z**-2, z**0, Complex(1, 1)**8, 1i**((2**70) + 1), (-4)**0.5, Math.sqrt(Complex(-4, 0))]
p([z**z, z**0.5, (-8)**(1 / 3r)].map { it.rect.map { |part| part.round(12) } })
p [Complex(3, 4).abs, z.abs2, 1i.arg, Complex.polar(2, Math::PI), Complex(Float::INFINITY, 0) * 1i]
p [Complex(1, 0) == 1, z == Complex(1.0, 2), z.eql?(Complex(1.0, 2)), Complex(1) <=> 2, z <=> 2, { z => 1 }[1 + 2i]]
p [Complex(1 / 2r, 1 / 3r).numerator, Complex(1 / 2r, 1 / 3r).denominator, Complex(1, -1 / 2r).to_s, Complex(3).to_i]
["1+2i", "-i", "1/2+3/4j", "1.5e1-2.0I", "2@0", "1+", "1 + 2i", ""].each do |text|
  attempt { text.to_c }
  attempt { Complex(text) }
end
attempt { z.to_f }
attempt { z < 1 }
attempt { z / 0 }
attempt { Complex.rect(z) }
attempt { Complex(nil) }
attempt { Complex("1".encode("UTF-16LE"), exception: false) }
