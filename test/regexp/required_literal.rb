# A search gives up at once when the subject lacks text that every match contains, and otherwise loses no match.
subject = "a" * 200
p(/(a*)*\1c/ =~ subject, /(a*)*\1(?:cd)+/ =~ "#{subject}c")
p(/\w+@x/.match("a@y b@x c@x"), "1c2c3d4c".scan(/\dc/), "ab1 ab2c".index(/ab\dc/))
p(/\d(?:xy)?z/ =~ "1z", /\d(?:xy|w)/ =~ "1w", /\d(?:xy){0,2}/ =~ "1", /\dxy/i =~ "1XY", /\d(?!xy)/ =~ "1")
p("xy1".index(/(?<=xy)\d/, 2), /\d(?~xy)/ =~ "1", /(?<n>xy){0}\d/ =~ "1", /(\d)(?(1)a|xy)/ =~ "1a")
p(Regexp.new('.b'.encode("UTF-16LE")) =~ "aab".encode("UTF-16LE"))
