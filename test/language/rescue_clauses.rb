def outcome
  yield
rescue ZeroDivisionError, KeyError => e
  [:listed, e.class]
rescue *[IOError, TypeError] => @error
  [:splatted, @error.class]
rescue
  [:standard, $!.class]
else
  :fine
end
p(outcome { 1 }, outcome { 1 / 0 }, outcome { raise TypeError }, outcome { raise "x" })
p $!

begin
  outcome { raise NotImplementedError }
rescue ScriptError => e
  p e.class
end

begin
  begin
    1
  rescue StandardError
    p :not_reached
  else
    raise "from else"
  end
rescue StandardError => e
  p e.message
end

begin
  begin
    raise "first"
  rescue 42
    p :not_reached
  end
rescue TypeError => e
  p [e.message, e.cause.message]
end

attempts = 0
begin
  attempts += 1
  raise "again" if attempts < 3

  p [attempts, $!]
rescue StandardError
  retry while true
end

value = Integer("x") rescue -1
a, b = Integer("x") rescue [1, 2]
p [value, a, b]
