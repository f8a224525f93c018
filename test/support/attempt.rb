# frozen_string_literal: true

# Prints what a block gives, or the class and message of what it raises.
def attempt
  p yield
rescue Exception => e # rubocop:disable Lint/RescueException
  puts "#{e.class}: #{e.message.lines.first&.chomp&.gsub(/0x\h+/, "0x")}"
end

# Waits until `thread` is blocked or has ended.
def settled(thread)
  Thread.pass until thread.stop?
  thread
end
