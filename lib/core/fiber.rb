# Fiber storage: variables that a new fiber inherits from the one that made it.
class Fiber
  def self.[](key)
    key = Primitive.to_name(key)
    Primitive.hidden(current, :storage)&.[](key)
  end

  def self.[]=(key, value)
    key = Primitive.to_name(key)
    storage = Primitive.hidden(current, :storage) || Primitive.set_hidden(current, :storage, {})
    value.nil? ? storage.delete(key) : storage[key] = value
  end

  def storage
    return Primitive.hidden(self, :storage).to_h.dup if equal?(Fiber.current)

    Kernel.raise ArgumentError, "Fiber storage can only be accessed from the Fiber it belongs to"
  end
end
