require "monitor"

class Box
  include MonitorMixin

  def initialize
    @filled = new_cond
    super
  end

  def take = synchronize { synchronize { @filled.wait_until { @item } || @item } }
  def put(item) = synchronize { (@item = item) && @filled.signal }
  def wait_briefly = synchronize { @filled.wait(0.001) }
end

box = Box.new
taker = Thread.new { box.take }
Thread.pass until taker.stop?
box.put(:item)
p taker.value, box.wait_briefly, box.mon_locked?
[-> { box.new_cond.wait }, -> { Object.new.extend(MonitorMixin).send(:mon_initialize) }].each do |misuse|
  misuse.call
rescue ThreadError => e
  p e
end

# test: flags --disable-gems
