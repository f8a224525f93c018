# A wrong pattern raises RegexpError with the reason and the source.
sources = <<~'SOURCES'.lines(chomp: true)
  (a
  a)
  [a
  []
  [b-a]
  [\d-a]
  [a-\d]
  [[:foo:]]
  *a
  a{2,1}
  a{100001}
  a\
  (?z)
  (?i
  (?#
  (?<>a)
  (?<1a>a)
  \1
  (?<a>a)\1
  \k<a>
  \g<1>
  (?<a>\g<a>)
  (?<a>a\g<a>)
  (?<a>a)(?<a>b)\g<a>
  (?<=a*)
  (?<!(a))
  (a)(?(1)a|b|c)
  \p{foo}
  \x
  \xff
  \xe3\x81
  \u12
  \u{110000}
  \400
  \M
SOURCES
sources.each do |source|
  Regexp.new(source)
  puts "accepted #{source}"
rescue RegexpError => e
  puts e.message
end
