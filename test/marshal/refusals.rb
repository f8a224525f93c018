def attempt
  p yield
rescue StandardError, SystemStackError => e
  puts "#{e.class}: #{e.message.sub(/0x\h{8,}/, "")}"
end

Point = Struct.new(:x)
singular = Object.new
def singular.only = nil

[proc {}, $stdout, Class.new.new, Hash.new { 0 }, singular, [1].each, "a".match(/a/)].each do |value|
  attempt { Marshal.dump(value) }
end
attempt { Marshal.dump([[[]]], 2) }
attempt { Marshal.load(1) }
["", "\x05\x000"].each { |bytes| attempt { Marshal.load(bytes) } }
["?", "@\x00", ";\x00", "\"\x04\xFF\xFF\xFF\x7F", "l+\x04\xFF\xFF\xFF\x3F", "o:\x09Gone\x00", "o:\x0BString\x00",
 "m\x0BString", "C:\x0BString[\x00", "S:\x0APoint\x06:\x06y0", "u:\x0BObject\x00", "U:\x0DRational[\x07i\x06i\x00",
 "u:\x09Time\x06a"].each { |body| attempt { Marshal.load("\x04\x08#{body}") } }
