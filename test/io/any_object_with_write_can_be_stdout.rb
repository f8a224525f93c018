sink = Object.new
def sink.write(*pieces) = (@text ||= +"") << pieces.join
def sink.text = @text

$stdout = sink
puts "a", [1]
print "b"
p :c
printf "%d", 4
$stdout = STDOUT
p sink.text

begin
  $stdout = 3
rescue TypeError => e
  puts e.message
end
