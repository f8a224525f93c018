def Warning.warn(message, category: nil) = puts("#{message[/:\d+: warning: .*/]} (#{category.inspect})")
$VERBOSE = true

class Shop
  def open; end
  def open; end

  attr_reader :stock
  def stock; end

  def close; end
  alias shut close
  def close; end
  def shut; end

  def count; end
  alias count count
  def count; end

  def sell; end
  alias sell open

  private :to_s
  def to_s = "shop"
  remove_method :stock
  define_method(:stock) { 1 }
  define_method(:stock) { 2 }
end

$VERBOSE = false
Warning[:performance] = true
class Float
  def *(other) = other
end
