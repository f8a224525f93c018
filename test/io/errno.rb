p Errno::ENOENT.new, Errno::ENOENT.new("x", "here").message, Errno::EPIPE::Errno
p SystemCallError.new(2), SystemCallError.new("why", 13), SystemCallError.new("odd"), SystemCallError.new(2).errno
p Errno::EWOULDBLOCK, Errno::EAGAIN === Errno::EWOULDBLOCK.new, Errno::EAGAIN === Errno::EIO.new
p Class.new(Errno::EIO).new.message
