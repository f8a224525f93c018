# frozen_string_literal: true

class Thread
  class Mutex
    # Nothing polls between taking the lock and the `begin`, or in the `ensure`, so no interrupt can leave it locked.
    def synchronize
      raise ThreadError, "must be called with a block" unless block_given?

      Primitive.mutex_lock(self)
      begin
        yield
      ensure
        Primitive.mutex_unlock(self)
      end
    end
  end
end
