# Ractors talk through ports, and report their results.
require_relative "../support/attempt"

Warning[:experimental] = false
Thread.report_on_exception = false

results = Ractor::Port.new
workers = Array.new(2) { |n| Ractor.new(results, name: "worker #{n}") { |out| while (job = receive) do out << job * job end; name } }
1.upto(4) { workers[_1 % 2] << _1 }
p Array.new(4) { results.receive }.sort, Ractor.count
p workers.each { _1 << nil }.map(&:value)
attempt { workers.first << 1 }

idle = Ractor::Port.new
quick = Ractor.new { :quick }
p Ractor.select(idle, quick) == [quick, :quick]
attempt { Ractor.new(idle) { _1.receive rescue $!.message }.value }
idle << :last
idle.close
p idle.receive
attempt { idle.receive }

failing = Ractor.new { raise IOError, receive }
failing.monitor(results)
failing << "broken"
p results.receive
begin
  failing.join
rescue Ractor::RemoteError => e
  p e.cause, e.ractor == failing
end

Ractor[:key] = :main
p Ractor.new { [Ractor[:key], Ractor.main?, Thread.new { Ractor.current }.value == self, Thread.main == Thread.current] }.value
p Ractor.store_if_absent(:key) { :other }, Ractor.store_if_absent(:fresh) { :other }
