class Node
  attr_accessor :next
end

text = +"shared"
p Marshal.dump([:a, :a, 2**40, 2**40, 1.5, 1.5, text, text])
a, b = Marshal.load(Marshal.dump([text, text]))
p a.equal?(b)

node = Node.new
node.next = { node: node }
node.object_id
copy = Marshal.load(Marshal.dump(node))
p [copy.next[:node].equal?(copy), copy.instance_variables, copy.object_id == node.object_id]

times = Marshal.load(Marshal.dump([Time.utc(2000), Time.utc(2001), text, text]))
p [times, times[2].equal?(times[3])]

system("exit 3")
statuses = Marshal.load(Marshal.dump([$?, $?]))
p [statuses[0].exitstatus, statuses[0].pid == $?.pid, statuses[0].equal?(statuses[1])]

IO.pipe do |reader, writer|
  Marshal.dump([1, "one"], writer)
  Marshal.dump(:two, writer)
  writer.close
  p Marshal.load(reader), Marshal.load(reader)
  Marshal.load(reader)
rescue EOFError => e
  p e
end
