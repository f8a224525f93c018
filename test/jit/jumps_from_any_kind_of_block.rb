# frozen_string_literal: true

# One compiled block is run as a proc, a lambda, a method and under instance_exec, and `return` and `break` follow suit.
def tidily(seen)
  yield
rescue IOError
  seen << :rescued
ensure
  seen << $!.class
end

def opaquely(seen, &) = method(:tidily).call(seen, &)

def run_as(way, seen, n, &block)
  case way
  when :proc then yield seen, n
  when :exec then Object.new.instance_exec(seen, n, &block)
  when :method then Class.new { define_method(:run, &block) }.new.run(seen, n)
  end
end

def outcome(way, n)
  seen = []
  result = run_as(way, seen, n) do |log, step|
    return [:returned, log] if step == 0
    break :broke if step == 1

    [1].each { return [:returned_from_within, log] } if step == 2
    opaquely(log) { step == 3 ? (return [:returned_past_a_rescue, log]) : raise(IOError) }
    :ended
  end
  [result, seen, :after]
end

%i[proc exec method].each do |way|
  5.times { |n| p [way, Array.new(250) { outcome(way, n) }.uniq] }
end

as_lambda = lambda { |n| [1, 2].each { return it if it == n }; 0 }
p Array.new(600) { it.odd? ? as_lambda.call(it % 3) : instance_exec(it % 3, &as_lambda) }.tally
