# frozen_string_literal: true

# Ractor's API. A Ractor is a thread under the global lock, so Ractors take turns rather than run in parallel.
class Ractor
  class Error < RuntimeError; end
  class IsolationError < Error; end
  class MovedError < Error; end
  class UnsafeError < Error; end
  class ClosedError < StopIteration; end

  class RemoteError < Error
    attr_reader :ractor

    def initialize(message = nil, ractor: nil)
      super(message)
      @ractor = ractor
    end
  end

  # What an object becomes when it is sent with `move: true`.
  class MovedObject < BasicObject
    %i[method_missing ! == != equal? instance_eval instance_exec].each do |name|
      define_method(name) { |*| ::Kernel.raise MovedError, "can not send any methods to a moved object" }
    end
  end

  Sharing = Rutile.module_eval("Sharing", __FILE__, __LINE__)

  # The messages on their way to one Ractor. One lock covers all of its ports, so that it can wait on several.
  class Mailbox
    def initialize
      @lock = Mutex.new
      @changed = ConditionVariable.new
      @messages = {}.compare_by_identity
      @closed = ObjectSpace::WeakKeyMap.new
      @port_count = 0
    end

    def next_port_id = (@port_count += 1) - 1
    def closed?(port) = @shut || @closed.key?(port)
    def close(port) = change { @closed[port] = true }
    def shut = change { @shut = true }

    # Answers false if the port is closed.
    def deliver(port, message) = change { !closed?(port) && (@messages[port] ||= []).push(message) }

    # The first of `ports` to have a message, and that message.
    def take(ports)
      @lock.synchronize do
        until (port = ports.find { @messages.key?(_1) })
          raise ClosedError, "The port was already closed" if ports.any? { closed?(_1) }

          @changed.wait(@lock)
        end
        [port, @messages[port].size == 1 ? @messages.delete(port).first : @messages[port].shift]
      end
    end

    private

    def change = @lock.synchronize { yield.tap { @changed.broadcast } }
  end
  private_constant :Sharing, :Mailbox

  # Any Ractor may send to a port, but only the one that made it may receive.
  class Port
    def initialize = attach(Ractor.current)

    def send(message, move: false)
      delivered = !closed? && mailbox.deliver(self, move ? Sharing.move(message) : Sharing.copy(message))
      delivered ? self : raise(ClosedError, "The port was already closed")
    end
    alias << send

    def receive = own_mailbox.take([self]).last
    def closed? = mailbox.closed?(self)
    def inspect = "#<Ractor::Port to:##{@owner.__send__(:id)} id:#{@id}>"

    def close
      raise Error, "closing port by other ractors is not allowed" unless @owner.equal?(Ractor.current)

      mailbox.close(self)
      self
    end

    private

    def attach(owner)
      @owner = owner
      @id = mailbox.next_port_id
      freeze
    end

    def mailbox = @owner.__send__(:mailbox)
    def offer(message) = mailbox.deliver(self, message)

    def own_mailbox
      @owner.equal?(Ractor.current) ? mailbox : raise(Error, "only allowed from the creator Ractor of this port")
    end
  end

  class << self
    def new(*arguments, name: nil, &block)
      raise ArgumentError, "must be called with a block" unless block

      name = -(+"").replace(name) unless name.nil?
      announce
      allocate.__send__(:prepare, name, block.source_location&.join(":")).__send__(:start, arguments, block)
    end

    def main = MAIN
    def current = Sharing.ractor || MAIN
    def main? = current.equal?(MAIN)
    def count = 1 + RUNNING.count { |_, thread| thread.alive? }
    def receive = current.default_port.receive
    alias recv receive

    def [](key) = current[key]

    def []=(key, value)
      current[key] = value
    end

    def store_if_absent(key, &) = current.__send__(:store_if_absent, key, &)

    # Waits for a message on one of the ports or for the end of one of the Ractors. Answers which, and what it gave.
    def select(*sources)
      raise ArgumentError, "specify at least one Ractor::Port or Ractor" if sources.empty?
      raise ArgumentError, "should be Ractor::Port or Ractor" unless sources.all? { _1 in Port | Ractor }

      watching(sources.grep(Ractor)) do |watched|
        ports = sources.grep(Port).each { _1.__send__(:own_mailbox) } + watched.keys
        port, message = current.__send__(:mailbox).take(ports)
        watched.key?(port) ? [watched[port], watched[port].value] : [port, message]
      end
    end

    def shareable?(object) = Sharing.shareable?(object)
    def make_shareable(object, copy: false) = Sharing.make_shareable(copy ? Sharing.copy(object) : object)
    def shareable_proc(self: nil, &block) = isolated(block, binding.local_variable_get(:self), false)
    def shareable_lambda(self: nil, &block) = isolated(block, binding.local_variable_get(:self), true)

    private

    def isolated(block, receiver, lambda)
      raise ArgumentError, "tried to create Proc object without a block" unless block

      Sharing.shareable_proc(block, receiver, lambda)
    end

    def announce
      return unless LAST_ID == [1]

      warn "Ractor API is experimental and may change in future versions of Ruby.", uplevel: 2, category: :experimental
    end

    def watching(ractors)
      watched = ractors.to_h { |ractor| [Port.new.tap { ractor.monitor(_1) }, ractor] }
      yield watched
    ensure
      watched&.each { |port, ractor| ractor.unmonitor(port) }
    end
  end

  attr_reader :name, :default_port

  def send(message, move: false)
    default_port.send(message, move:)
    self
  end
  alias << send

  def close = default_port.close

  def join
    Ractor.__send__(:watching, [self]) { _1.keys.first.receive } unless @outcome
    raise RemoteError.new("thrown by remote Ractor.", ractor: self), cause: @result if @outcome == :aborted

    self
  end

  # The result is not copied, so only one Ractor may have it.
  def value
    join
    @successor ||= Ractor.current
    @successor.equal?(Ractor.current) ? @result : raise(Error, "Only the successor ractor can take a value")
  end

  def monitor(port)
    @lock.synchronize do
      @outcome ? port.__send__(:offer, @outcome) : @monitors.push(port)
      !@outcome
    end
  end

  def unmonitor(port)
    @lock.synchronize { @monitors.delete(port) }
    self
  end

  def [](key) = storage("get")[key.to_sym]

  def []=(key, value)
    storage("set")[key.to_sym] = value
  end

  def inspect = "#<Ractor:##{[id, name, @origin, @outcome ? "terminated" : "running"].compact.join(" ")}>"
  alias to_s inspect

  private

  attr_reader :id, :mailbox

  def receive = default_port.receive
  alias recv receive

  def prepare(name, origin)
    @id = LAST_ID[0] += 1
    @name = name
    @origin = origin
    @mailbox = Mailbox.new
    @default_port = Port.allocate.__send__(:attach, self)
    @lock = Mutex.new
    @storage_lock = Mutex.new
    @monitors = []
    @storage = {}
    self
  end

  def start(arguments, block)
    body = Sharing.ractor_body(block, self)
    creator = Sharing.ractor
    arguments = arguments.map { Sharing.copy(_1) }
    begin
      Sharing.enter(self) # The new thread inherits it.
      @lock.synchronize { RUNNING[self] = Thread.new { run(body, arguments) } }
    ensure
      Sharing.enter(creator)
    end
    self
  end

  def run(body, arguments)
    outcome = :exited
    @result = body.call(*arguments)
  rescue Exception => e # rubocop:disable Lint/RescueException -- whatever ends a Ractor is its result
    outcome = :aborted
    @result = e
    report(e)
  ensure
    finish(outcome)
  end

  def report(error)
    return if error.is_a?(SystemExit) || !Thread.current.report_on_exception

    $stderr.write("#{Thread.current} terminated with exception (report_on_exception is true):\n", error.full_message)
  end

  def finish(outcome)
    (Thread.list - [Thread.current]).each(&:kill)
    mailbox.shut
    @lock.synchronize do
      RUNNING.delete(self)
      @outcome = outcome
      @monitors.each { _1.__send__(:offer, outcome) }.clear
    end
  end

  def storage(verb)
    equal?(Ractor.current) ? @storage : raise("Cannot #{verb} ractor local storage for non-current ractor")
  end

  def store_if_absent(key)
    key = key.to_sym
    @storage.fetch(key) { @storage_lock.synchronize { @storage.fetch(key) { @storage[key] = yield nil } } }
  end

  LAST_ID = [0] # rubocop:disable Style/MutableConstant
  RUNNING = {}.compare_by_identity
  MAIN = allocate.__send__(:prepare, nil, nil)
  private_constant :LAST_ID, :RUNNING, :MAIN
  private_class_method :allocate
end
