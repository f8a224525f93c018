# test: long
# Names that come from a program's input, as in `respond_to?(params[:field])`.
class Ghost
  def method_missing(name) = name.size
  def respond_to_missing?(*) = true
end

Pair = Struct.new(:left)
ghost = Ghost.new
{
  respond_to?: -> { [respond_to?(it), ghost.respond_to?(it.to_sym)] },
  send: -> { [ghost.send(it.to_sym), ghost.public_send(it), send(it)] },
  method: -> { method(it) },
  instance_method: -> { [Ghost.method_defined?(it), Ghost.instance_method(it)] },
  instance_variable_get: -> { [instance_variable_defined?("@#{it}"), instance_variable_get("@#{it}")] },
  class_variable_get: -> { [Ghost.class_variable_defined?("@@#{it}"), Ghost.class_variable_get("@@#{it}")] },
  const_get: -> { [Object.const_defined?("Ghost::A#{it}"), Object.autoload?("A#{it}"), Ghost.const_get("A#{it}")] },
  local_variable_defined?: ->(name) { binding.local_variable_defined?(name) },
  thread: -> { [Thread.current[it], Thread.current.thread_variable?(it), Fiber[it.to_sym]] },
  format: -> { format("%<#{it}>d", it.to_sym => 1) },
  struct: -> { Pair.new[it] }
}.each do |kind, ask|
  500.times do |number|
    ask.call("passing_#{number}")
  rescue NameError
    next
  end
  2.times { GC.start }
  puts "#{kind}: #{Symbol.all_symbols.count { it.match?(/passing_\d/) } < 100}"
end
