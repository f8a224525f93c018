require_relative "../io/fixtures/scratch"

File.write("file", "12345", perm: 0o600)
File.symlink("file", "link")
File.symlink("absent", "broken")
Dir.mkdir("folder")
%w[file link broken folder absent].each do |name|
  p(%i[exist? file? directory? symlink? readable? executable?].select { File.send(it, name) })
end
File.utime(Time.at(1), Time.at(86_400, 5, :nsec), "file")
status = File.stat("link")
p status.size, status.mode.to_s(8), status.mtime.utc, File.lstat("link").ftype, File.size?("absent")
p File.identical?("file", "link"), File.readlink("link"), File.basename(File.realpath("link"))
p File.basename(File.realdirpath("broken")), File.delete("link", "broken")
show_error { File.size("absent") }
show_error { File.delete("absent") }
