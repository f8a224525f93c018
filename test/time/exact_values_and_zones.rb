tenth = Time.at(0.1).utc
p tenth, tenth.subsec, (tenth + 1r / 3 - 1r / 3) == tenth, tenth - 0.1 == Time.at(0), tenth.strftime("%24N")
p Time.at(2r / 3).utc.then { [it.round(12), it.floor(3), it.ceil(10), it.to_r] }
p Time.new(2000, 1, 1, 0, 0, 0, 7r / 2).then { [it.utc_offset, it.sec, it.getutc] }

["2024-02-29 12:30:45.5 +09:00", "2024-02-29T12:30:45Z", "2024", "2024-02-29", "2024-2-29 00:00:00", "24",
 "2024-02-29 12:30", "2024-02-29 12:30:45 Z more"].each do |text|
  p Time.new(text, in: "-01:00")
rescue ArgumentError => e
  puts e.message
end

class Seasons
  def dst?(time) = time.mon.between?(4, 9)
  def abbr(time) = dst?(time) ? "SUM" : "WIN"
  def utc_to_local(time) = time + (dst?(time) ? 7200 : 3600)
  def local_to_utc(time) = time - (dst?(time) ? 7200 : 3600)
end
winter = Time.new(2024, 1, 1, in: Seasons.new)
[winter, winter + (180 * 86_400), Time.at(0, in: winter.zone)].each { puts it.strftime("%F %R %z %Z #{it.dst?}") }
p((winter in { year: 2024, subsec: 0, zone: Seasons }))
