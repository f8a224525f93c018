# Prism replaces Kernel#warn unless it finds `category` here.
p Kernel.instance_method(:warn).parameters, Kernel.method(:warn).parameters, method(:Integer).parameters
p Dir.method(:open).parameters, Time.method(:at).parameters, Queue.new.method(:shift).parameters
p SizedQueue.new(1).method(:<<).parameters, [].method(:shuffle!).parameters

class Time
  def self.now(zone) = zone
end
p Time.method(:now).parameters
