# A file is loaded once, and other threads never see it half loaded.
require_relative "../support/attempt"

$loads = 0
path = File.expand_path("fixtures/slow_class.rb", __dir__)
autoload :SlowClass, path
users = Array.new(3) { settled(Thread.new { SlowClass.complete? }) }
requirer = Thread.new { [require(path), SlowClass.complete?] }
p users.map(&:value), requirer.value, $loads
