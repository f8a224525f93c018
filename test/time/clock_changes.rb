ENV["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
p Time.local(2024, 1, 1), Time.local(2024, 7, 1).zone, Time.local(2024, 7, 1).dst?
p Time.local(2024, 3, 10, 2, 30), Time.local(2024, 11, 3, 1, 30), Time.local(2024, 11, 3, 1, 30) + 3600
p Time.utc(2024, 7, 1).localtime.utc_offset
