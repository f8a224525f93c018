# With $VERBOSE, an unused block, an unset global and an autoload that defines nothing are reported.
def Warning.warn(message, **) = print(message.gsub(%r{[^ ]*/}, "").gsub("verbose_warnings.rb", "here"))

class Box
  def initialize = nil
  def ignores = block_given?
  def self.ignores = 1
  def yields = [1].each { yield }
  def names(&) = 1
  def asks = defined?(yield)
  def shared = 1
end

class Other
  def shared = yield
end

def read = $never_set

read
box = Box.new { 1 }
$VERBOSE = true
2.times { box.ignores { 1 } }
Box.ignores(&:x)
Box.ignores { 1 }
Class.new { def given_nil = 1 }.new.given_nil(&nil)
Box.new { 1 }
box.yields { 1 }
box.names { 1 }
box.asks { 1 }
box.shared { 1 }
Warning[:strict_unused_block] = true
Class.new { def shared = 2 }.new.shared { 1 }

2.times { read }
p($lazy ||= 1, $lazy, defined?($never_set))
$never_set = nil
read

Box.autoload :Missing, "#{__dir__}/fixtures/defines_nothing.rb"
begin
  Box::Missing
rescue NameError => e
  p e.name
end
