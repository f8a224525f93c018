puts
puts nil, 1, "a\n", [2, [3, []], nil], :b
cycle = [1]
cycle << cycle
puts cycle
print 1, nil, "x", "\n"
printf("%05.1f|%s\n", 2.5, :s)
putc "hello"
putc 10
p p, p(1), p(2, "b")
pp({ a: [1, 2] })
$stdout << 1 << "\n"
p $stdout.write("é", 12, "\n")
7.display
puts
p STDOUT, STDERR.sync, STDIN.fileno
