def interrupted
  child = spawn("sleep 0.05; kill -INT #{Process.pid}")
  yield
rescue Interrupt
  Process.wait(child)
  :interrupted
end

reader, _writer = IO.pipe
p(interrupted { nil while reader })
p(interrupted { sleep })
p(interrupted { reader.gets })
