# frozen_string_literal: true

# Parses a web server's log with a regexp, splits it into visits, and prints a table.

require_relative "../harness/harness"

LINE = /\A(?<address>[\d.]+) \[(?<time>[\d:]+)\] "(?<verb>[A-Z]+) (?<target>\S+)" (?<status>\d+) (?<bytes>\d+)\z/
Request = Struct.new(:address, :second, :verb, :path, :query, :status, :bytes, keyword_init: true)

def parse(line)
  match = LINE.match(line) or return
  path, query = match[:target].split("?", 2)
  Request.new(address: match[:address], second: match[:time].split(":").map(&:to_i).inject { |sum, n| (sum * 60) + n },
              verb: match[:verb].downcase.to_sym, path: path.gsub(/\d+/, ":id"),
              query: query.to_s.split("&").to_h { it.split("=") }, status: match[:status].to_i,
              bytes: match[:bytes].to_i)
end

def visits(requests)
  requests.group_by(&:address).values.flat_map do |own|
    own.sort_by(&:second).slice_when { |before, after| after.second - before.second > 1800 }.to_a
  end
end

def table(requests)
  rows = requests.group_by { [it.verb, it.path] }.map do |(verb, path), same|
    errors = same.count { it.status >= 500 }
    format("%-6<verb>s %-24<path>s %6<count>d %9<bytes>d %5.1<errors>f%%",
           verb: verb.upcase, path:, count: same.size, bytes: same.sum(&:bytes), errors: 100.0 * errors / same.size)
  end
  rows.sort.join("\n")
end

random = Random.new(13)
LOG = Array.new(12_000) do
  time = [24, 60, 60].map { random.rand(it).to_s.rjust(2, "0") }.join(":")
  path = ["/users/#{random.rand(999)}", "/posts/#{random.rand(99)}/comments", "/",
          "/search?q=ruby&page=#{random.rand(9)}"]
  client = "10.0.#{random.rand(9)}.#{random.rand(50)}"
  %(#{client} [#{time}] "#{%w[GET GET POST][random.rand(3)]} #{path[random.rand(4)]}" ) +
    "#{[200, 200, 404, 500][random.rand(4)]} #{random.rand(9000)}"
end.join("\n")

run_benchmark do
  requests = LOG.each_line(chomp: true).filter_map { parse(it) }
  [table(requests), visits(requests).map(&:size).tally.sort, requests.filter_map { it.query["page"] }.tally]
end
