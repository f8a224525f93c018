puts "main"
2.times { END { puts "end, once" } }
BEGIN { puts "begin"; early = 1 }
p early
