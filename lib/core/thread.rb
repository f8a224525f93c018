# Thread and Mutex, as far as they make sense while there is just the main thread.
class Thread
  MAIN = allocate
  private_constant :MAIN

  module Variables
    def self.of_fiber = Primitive.hidden(Fiber.current, :locals) || Primitive.set_hidden(Fiber.current, :locals, {})
    def self.of_thread = (@of_thread ||= {})

    def self.store(thread, table, key, value)
      key = Primitive.to_name(key)
      Primitive.check_not_frozen(thread)
      value.nil? ? table.delete(key) : table[key] = value
      value
    end
  end
  private_constant :Variables

  class << self
    undef_method :allocate

    def current = MAIN
    def main = MAIN
    def list = [MAIN]
    def pass = nil
    def new(*) = raise(NotImplementedError, "Thread.new is not implemented in Rutile yet")
    alias start new
    alias fork new
  end

  def [](key) = Variables.of_fiber[Primitive.to_name(key)]
  def key?(key) = Variables.of_fiber.key?(Primitive.to_name(key))
  def keys = Variables.of_fiber.keys

  def []=(key, value)
    Variables.store(self, Variables.of_fiber, key, value)
  end

  def thread_variable_get(key) = Variables.of_thread[Primitive.to_name(key)]
  def thread_variable_set(key, value) = Variables.store(self, Variables.of_thread, key, value)
  def thread_variable?(key) = Variables.of_thread.key?(Primitive.to_name(key))
  def thread_variables = Variables.of_thread.keys
  def alive? = true
  def status = "run"

  # A lock belongs to a fiber. With no other thread to release it, waiting for one could never end.
  class Mutex
    def locked? = !Primitive.hidden(self, :owner).nil?
    def owned? = Primitive.same?(Primitive.hidden(self, :owner), Fiber.current)

    def try_lock
      return false if locked?

      Primitive.set_hidden(self, :owner, Fiber.current)
      true
    end

    def lock
      return self if try_lock
      raise ThreadError, "deadlock; recursive locking" if owned?

      raise ThreadError, "deadlock; lock already owned by another fiber belonging to the same thread"
    end

    def unlock
      raise ThreadError, "Attempt to unlock a mutex which is not locked" unless locked?
      raise ThreadError, "Attempt to unlock a mutex which is locked by another thread/fiber" unless owned?

      Primitive.set_hidden(self, :owner, nil)
      self
    end

    def synchronize
      raise ThreadError, "must be called with a block" unless block_given?

      lock
      begin
        yield
      ensure
        unlock
      end
    end
  end
end

Mutex = Thread::Mutex
