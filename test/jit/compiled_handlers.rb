# frozen_string_literal: true

# Handlers that run often are compiled, and go on being right when something else comes.
class Refusal < StandardError; end

def fail_with(error) = error && raise(error)
def last_of(error, usual = Refusal) = Array.new(900) { |n| yield(n == 899 ? error : (usual if n.odd?)) }.last(3)

def rescued(error, log)
  total = 0.5
  [1, 2].each do |n|
    total += n
    fail_with(error) if n == 2
  end
  :done
rescue Refusal => e
  [total, e.class, $!.equal?(e), e.backtrace_locations.first.label]
ensure
  log << total
end

log = []
p(last_of(IOError) do |error|
  rescued(error, log)
rescue IOError => e
  [e.class, e.cause]
end)
p log.tally, $!

def retried(error)
  tries = 0
  begin
    tries += 1
    fail_with(error) if tries < 3
    tries
  rescue Refusal, IOError
    retry
  end
end
p last_of(IOError) { retried(it) }

def left_by_throw(error, log)
  error == :throw ? throw(:out, :thrown) : fail_with(error)
ensure
  log << $!.class
end
log = []
p(last_of(:throw) do |error|
  catch(:out) { left_by_throw(error, log) }
rescue Refusal
  :rescued
end)
p log.tally

def answer = :old

def redefining(error)
  Object.define_method(:answer) { :new } if error == IOError
  fail_with(error)
rescue StandardError
  answer
end
p last_of(IOError) { redefining(it) }

# Too large to inline, so its block's jumps cross from one unit to another.
eval("def walk(items) = (#{"items.size; " * 400} items.each { yield it }; :walked)", binding, __FILE__, __LINE__)
def found(wanted) = walk([1, 2, 3]) { break it * 2 if it == wanted }

def returned(wanted)
  walk([1, 2, 3]) { return it * 3 if it == wanted }
  :none
end
p Array.new(2000) { [found(it % 5), returned(it % 5)] }.last(5)
