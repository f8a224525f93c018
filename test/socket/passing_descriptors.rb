require_relative "fixtures/pair"

left, right = UNIXSocket.pair
reader, writer = IO.pipe
left.send_io(writer)
right.recv_io(IO, "w").then { it.write("through") && it.close }
p reader.readpartial(20)

rights = Socket::AncillaryData.unix_rights(reader, left)
left.sendmsg("kept", 0, nil, rights)
text, _, _, control = right.recvmsg(scm_rights: true)
p text, control.unix_rights.map(&:class), control.unix_rights.map(&:close_on_exec?)

GC.disable
before = open_descriptors
left.sendmsg("unwanted", 0, nil, rights)
p right.recvmsg.last.unix_rights, open_descriptors - before
p left.getpeereid == [Process.euid, Process.egid]
