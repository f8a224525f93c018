# full_message shows the backtrace and the causes; `raise` sets and checks the cause.
def failure
  begin
    raise IOError, "first\nsecond", ["inner.rb:1", "inner.rb:2"]
  rescue IOError
    raise TypeError, "outer", ["outer.rb:3"]
  end
rescue TypeError => e
  e
end

print failure.full_message(highlight: false)
p failure.cause.detailed_message(highlight: true), failure.cause, RuntimeError.new("").detailed_message
p((raise "alone", cause: nil rescue $!.cause))
puts((raise "bad", cause: 1 rescue $!.message))
looped = failure
puts((raise looped.cause, cause: looped rescue $!.message))
p((throw :lost, 1 rescue [$!.message, $!.tag, $!.value]))
p KeyError.new("k", receiver: 1, key: 2).then { [it.receiver, it.key] }, SystemExit.new(false, "bye").status
puts((NameError.new.receiver rescue $!.message))
p((raise rescue $!.message), (raise failure, cause: nil rescue $!.cause.class))

# test: flags --disable-gems
