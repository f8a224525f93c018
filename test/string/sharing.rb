# Strings that share their bytes stay independent, whichever of them changes.
EDITS = [
  ->(s) { s << s },
  ->(s) { s.setbyte(-1, 33) },
  ->(s) { s.slice!(0, 3) && (s << "x") },
  ->(s) { s.chop! },
  ->(s) { s.replace("short") },
  ->(s) { s.clear << "y" },
  ->(s) { s[5] = "" }
].freeze

[2, 20, 10_000].each do |count|
  independent = EDITS.all? do |edit|
    original = "0123456789" * count
    relatives = [original.dup, original[1..], original.b]
    edit.call(original)
    edit.call(relatives[0].dup)
    edit.call(relatives[1].dup)
    whole = "0123456789" * count
    relatives == [whole, whole.delete_prefix("0"), whole]
  end
  p independent
end
