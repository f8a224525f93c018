# frozen_string_literal: true

# A discrete-event simulation: a heap of comparable events, observers, and customers who give up by raising.

require_relative "../harness/harness"

class Heap
  def initialize = @items = []
  def empty? = @items.empty?

  def push(item)
    index = @items.size
    @items << item
    while index.positive? && @items[parent = (index - 1) / 2] > item
      @items[index], @items[parent] = @items[parent], item
      index = parent
    end
  end

  def pop
    @items[0], @items[-1] = @items[-1], @items[0]
    least = @items.pop
    index = 0
    while (child = [(index * 2) + 1, (index * 2) + 2].select { it < @items.size }.min_by { @items[it] })
      break if @items[index] <= @items[child]

      @items[index], @items[child] = @items[child], @items[index]
      index = child
    end
    least
  end
end

class Event
  include Comparable

  attr_reader :time, :action

  def initialize(time:, &action)
    @time = time
    @action = action
  end

  def <=>(other) = time <=> other.time
end

class Bank
  class GaveUp < StandardError; end

  def initialize(tellers:, random:)
    @idle = tellers
    @random = random
    @events = Heap.new
    @waiting = []
    @listeners = Hash.new { |listeners, name| listeners[name] = [] }
    @now = 0.0
  end

  def on(name, &listener) = @listeners[name] << listener

  def run(customers)
    customers.times { after(@random.rand * customers) { arrive } }
    until @events.empty?
      event = @events.pop
      @now = event.time
      event.action.call
    end
  end

  private

  def after(delay, &) = @events.push(Event.new(time: @now + delay, &))
  def announce(name, **details) = @listeners[name].each { it.call(**details) }

  def arrive
    raise GaveUp if @waiting.size > 6

    @waiting << @now
    serve if @idle.positive?
  rescue GaveUp
    announce(:left, at: @now)
  end

  def serve
    @idle -= 1
    announce(:served, waited: @now - @waiting.shift)
    after(-Math.log(1 - @random.rand) * 3) do
      @idle += 1
      serve if @waiting.any?
    end
  end
end

run_benchmark do
  bank = Bank.new(tellers: 3, random: Random.new(11))
  waits = Hash.new(0)
  lost = []
  bank.on(:served) { |waited:| waits[waited.floor] += 1 }
  bank.on(:left) { |at:| lost << at }
  bank.run(8000)
  [waits.sort.first(5), lost.size]
end
