time = Time.new(2021, 1, 3, 4, 5, 6, "+05:30") + 0.125
["%Y %C %y %m %d %e %j %H %k %I %l %M %S %s", "%L %N %3N %12N", "%A %a %B %b %p %P %^a %#p %10B|%-10B|", "%G %g %V %U %W %u %w",
 "%c|%D|%F|%T|%R|%r|%v|%x", "%z %:z %::z %:::z %10z %_10z %Z|", "%-d %_m %05e %3Y %6Y %Ey %Od", "%% %n %t %Q %:H é"]
  .each { |format| p time.strftime(format) }
p time.utc.strftime("%Z %#Z %z %-z"), time.ctime, time.to_s, Time.utc(-5).strftime("%Y %C %y")
