time = Time.utc(2024, "feb", 29, 23, 59, 58, 250_000)
p time, time.to_a, time.to_f, time.usec, time.thursday?
p time + 1.75, time - 86_400, (time + 0.5) - time, time.round, time.floor, time.ceil(1)
p Time.at(-1.5).utc, Time.at(0, 5, :millisecond, in: "+09:00"), Time.utc(2023, 2, 31), Time.utc(-1), Time.utc(12_345)
p time == time.getlocal("-03:30"), time.eql?(time.dup), time.hash == time.getlocal.hash, time <=> 1, time < time + 1
p Time.new(2000, 1, 2, 3, 4, 5, "-08:00").getutc, time.iso8601(3), Time.at(1_700_000_000, 123_456_789, :nsec).to_f
[-> { Time.utc(2000, 13) }, -> { time + time }, -> { Time.at("1") }, -> { time.getlocal("x") }].each do |misuse|
  misuse.call
rescue StandardError => e
  p e
end
