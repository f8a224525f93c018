# frozen_string_literal: true

require "core_cases"

CoreCases.run("Hash", <<~'CASES') do |size|
  words.sum { |w| table[w] }
  symbols.sum { |s| by_symbol[s] }
  numbers.count { |n| by_number.key?(n + 1) }
  symbols.sum { |s| by_symbol.fetch(s, 0) }
  h = {}; numbers.each { |n| h[n] = n }; h
  h = {}; words.each { |w| h[w] = 1 }; h
  h = {}; pairs.each { |pair| h[pair] = 1 }; h
  h = Hash.new(0); numbers.each { |n| h[n & 63] += 1 }; h
  h = Hash.new { |t, k| t[k] = [] }; numbers.each { |n| h[n & 63] << n }; h
  h = table.dup; words.each { |w| h.delete(w) }; h
  numbers.map { |n| { id: n, name: "x", size: 3 } }
  numbers.sum { |n| { a: { b: n } }.dig(:a, :b) }
  n = 0; table.each { |_k, v| n += v }; n
  table.map { |_k, v| v }
  table.select { |_k, v| v.even? }
  table.transform_values { |v| v + 1 }
  table.transform_keys(&:to_sym)
  table.any? { |_k, v| v < 0 }
  table.sort_by { |_k, v| v }
  table.merge(by_symbol)
  table.keys + table.values
  table.to_a
  pairs.to_h
  table.invert
  table == copy
  table.slice("kalo", "mira").merge(table.except("kalo"))
  by_symbol.inspect
  numbers.map { |n| { id: n, name: "x" }.merge(size: 3) }
  numbers.map { |n| { id: n, name: "x" }.dup }
  h = {}; numbers.each { |n| h["key:#{n}"] = n }; h
CASES
  list = words(size)
  table = list.zip(integers(size)).to_h
  { words: list, numbers: integers(size), symbols: list.map(&:to_sym), table: table, copy: table.dup,
    by_symbol: table.transform_keys(&:to_sym), by_number: table.invert, pairs: table.to_a }
end
