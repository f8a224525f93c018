# A backtrace lists inlined frames and directly called C methods.
# test: flags --jit-call-threshold=10 --jit-verify
require_relative "fixtures/warm"

def inner(text) = text.center(5)
def middle(text) = [text].each { inner(it) }

def outer(text, width)
  middle(text)
  [width].each { "a".center(it) }
end

warm :outer, "a", 1
[[nil, 1], ["a", nil]].each do |arguments|
  outer(*arguments)
rescue StandardError => e
  puts(e.backtrace_locations.map { "#{it.lineno} #{it.label}" })
end
