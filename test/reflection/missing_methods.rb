# The error for a missing method says why the call failed and describes the receiver without inspecting it.
class Safe
  def inspect = raise("must not be called")
  def relay = super

  protected

  def guarded = 1

  private

  def secret = 2
end

[-> { absent }, -> { nil.absent }, -> { Safe.absent }, -> { Kernel.absent }, -> { Safe.new.absent(1, 2) },
 -> { Safe.new.secret }, -> { Safe.new.guarded }, -> { Safe.new.relay }, -> { Safe.new.public_send(:secret) }].each do |call|
  call.call
rescue NameError => e
  p [e.class, e.message, e.name, e.respond_to?(:args) && e.args]
end

class Ghost
  def respond_to_missing?(name, _private) = name.start_with?("ghost")
  def method_missing(name, *args) = name.start_with?("ghost") ? [name, args] : super
end
p Ghost.new.respond_to?(:ghostly), Ghost.new.respond_to?(:solid), Ghost.new.method(:ghostly).call(1)
puts((Ghost.new.solid rescue $!.message))
