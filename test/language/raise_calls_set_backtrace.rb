class Filtered < StandardError
  def set_backtrace(lines) = super(["filtered #{lines.size}"]) # rubocop:disable Naming/AccessorMethodName
end

begin
  raise Filtered
rescue Filtered => e
  p e.backtrace, e.backtrace_locations.size
end
