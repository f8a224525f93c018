# String#crypt, with the traditional salt and with one that names an algorithm.
p "rutile".crypt("Ti"), "rutile".crypt("$5$oxide$"), "rutile".crypt("Ti").encoding
[["rutile", "T"], ["ru\0tile", "Ti"]].each do |phrase, salt|
  phrase.crypt(salt)
rescue ArgumentError => e
  p e
end
