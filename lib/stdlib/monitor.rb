# frozen_string_literal: true

require "rutile/monitor.so"

# A mutex that the fiber which holds it may enter again.
class Monitor
  def new_cond = MonitorMixin::ConditionVariable.new(self)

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
      @cond = Thread::ConditionVariable.new
    end

    def wait(timeout = nil) = @monitor.wait_for_cond(@cond, timeout)
    def signal = checked.signal
    def broadcast = checked.broadcast
    def wait_while = (wait while yield)
    def wait_until = (wait until yield)

    private

    def checked
      @monitor.mon_check_owner
      @cond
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
  alias try_mon_enter mon_try_enter
  alias synchronize mon_synchronize

  # An `initialize` may call this before `super`.
  def new_cond
    unless @mon_data
      mon_initialize
      @mon_initialized_by_new_cond = true
    end
    @mon_data.new_cond
  end

  private

  def mon_check_owner = @mon_data.mon_check_owner

  # A copy of an object shares its original's monitor until it calls this.
  def mon_initialize
    return if @mon_initialized_by_new_cond
    raise ThreadError, "already initialized" if @mon_data_owner_object_id == __id__

    @mon_data = Monitor.new
    @mon_data_owner_object_id = __id__
  end
end
