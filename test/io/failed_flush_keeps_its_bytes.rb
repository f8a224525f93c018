file = File.new("/dev/full", "w")
file.write("buffered")
%i[flush flush close].each do |name|
  file.send(name)
rescue Errno::ENOSPC
  puts "#{name} failed"
end
