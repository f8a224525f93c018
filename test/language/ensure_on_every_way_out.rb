def returns_before_change
  x = 1
  return x
ensure
  x = 2
end

def overrides
  raise "lost"
ensure
  return :overridden
end

def nested
  begin
    return :inner
  ensure
    print "one "
  end
ensure
  print "two "
end
p returns_before_change, overrides, nested

def raises_while_leaving
  begin
    return 1
  rescue StandardError
    print "wrongly rescued "
  ensure
    print "once "
    raise "from ensure"
  end
rescue StandardError => e
  e.message
end
p raises_while_leaving

i = 0
result = while true
           begin
             i += 1
             next if i == 1
             break :broke if i == 2
           ensure
             print i, " "
           end
         end
p result

def through_block
  [1, 2].each do |n|
    next if n == 1

    return n
  ensure
    print "block#{n} "
  end
ensure
  print "method "
end
p through_block
p([1].each { begin; break :out; ensure; print "left "; end })

def sees_exception
  raise "seen"
ensure
  p $!
end
sees_exception rescue p $!.message
p(catch(:tag) { begin; throw :tag, 1; ensure; p $!; end })
