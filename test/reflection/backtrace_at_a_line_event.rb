# A debugger asks for the backtrace at a line event, even where the line calls nothing.
def double(z)
  y = z
  y * 2
end
TracePoint.new(:line) { |t| p [t.lineno, caller_locations(1, 2).map(&:lineno)] }.enable { double(1) }
