# frozen_string_literal: true

# A mutex that the fiber which holds it may enter again.
class Monitor
  def initialize
    @mutex = Thread::Mutex.new
    @depth = 0
  end

  def enter
    if @mutex.owned?
      @depth += 1
    else
      @mutex.lock
      @depth = 1
    end
    nil
  end

  def try_enter
    if @mutex.owned?
      @depth += 1
    elsif @mutex.try_lock
      @depth = 1
    end
    @mutex.owned?
  end

  def exit
    mon_check_owner
    @mutex.unlock if (@depth -= 1) == 0
    nil
  end

  # An interrupt can land on entry to any Ruby method, so the way out calls none.
  def synchronize
    enter
    begin
      yield
    ensure
      mon_check_owner unless @mutex.owned?
      @mutex.unlock if (@depth -= 1) == 0
    end
  end

  def mon_locked? = @mutex.locked?
  def mon_owned? = @mutex.owned?
  def new_cond = MonitorMixin::ConditionVariable.new(self)

  def mon_check_owner
    raise ThreadError, "current fiber not owner" unless @mutex.owned?
  end

  # Leaves the monitor entirely while it waits.
  def wait_for_cond(condition, timeout)
    depth = @depth
    begin
      condition.wait(@mutex, timeout) ? true : false
    ensure
      @depth = depth
    end
  end

  alias mon_enter enter
  alias mon_exit exit
  alias mon_try_enter try_enter
  alias try_mon_enter try_enter
  alias mon_synchronize synchronize
end

# Gives an object a Monitor of its own, whether by `include` or by `extend`.
module MonitorMixin
  # What `new_cond` makes. Its methods are for a fiber that is inside the monitor.
  class ConditionVariable
    def initialize(monitor)
      @monitor = monitor
      @condition = Thread::ConditionVariable.new
    end

    def wait(timeout = nil) = @monitor.wait_for_cond(checked, timeout)
    def signal = checked.signal
    def broadcast = checked.broadcast
    def wait_while = (wait while yield)
    def wait_until = (wait until yield)

    private

    def checked
      @monitor.mon_check_owner
      @condition
    end
  end

  def self.extend_object(object)
    super
    object.__send__(:mon_initialize)
  end

  def initialize(...)
    super
    mon_initialize
  end

  def mon_enter = @mon_data.enter
  def mon_exit = @mon_data.exit
  def mon_try_enter = @mon_data.try_enter
  def mon_locked? = @mon_data.mon_locked?
  def mon_owned? = @mon_data.mon_owned?
  def mon_synchronize(&) = @mon_data.synchronize(&)
  def new_cond = @mon_data.new_cond
  alias try_mon_enter mon_try_enter
  alias synchronize mon_synchronize

  private

  def mon_check_owner = @mon_data.mon_check_owner

  # A copy of an object shares its original's monitor until it calls this. Calling it again on one object does nothing.
  def mon_initialize
    return if @mon_data_owner_object_id == __id__

    @mon_data = Monitor.new
    @mon_data_owner_object_id = __id__
  end
end
