# succ carries leftwards through digits and letters, and upto counts with it.
p ["", "a", "az", "Zz", "zZ9", "a9", "1.9.9", "-9", "a-9", "<<koala>>", "***", "\x7F", "\xFF".b, "Ρ", "é"].map(&:succ)
p "a".upto("e").to_a, "9".upto("11").to_a, "08".upto("11", true).to_a, "b".upto("a").to_a, "az".upto("bc").to_a
