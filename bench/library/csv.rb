# frozen_string_literal: true

require "core_cases"
require "csv"

CoreCases.run("CSV", <<~CASES) do |size|
  CSV.parse(plain)
  CSV.parse(quoted)
  CSV.parse(plain, converters: :numeric)
  CSV.parse(plain, headers: %w[name count price]).map { |row| row["count"] }
  CSV.generate { |csv| rows.each { |row| csv << row } }
  CSV.generate(force_quotes: true) { |csv| rows.each { |row| csv << row } }
  rows.first(100).map { |row| CSV.parse_line(CSV.generate_line(row)) }
CASES
  rows = words(size).zip(integers(size), floats(size))
  { rows: rows, plain: rows.map { |row| "#{row.join(",")}\n" }.join,
    quoted: rows.map { |name, *rest| "\"#{name}, \"\"#{name}\"\"\",#{rest.join(",")}\n" }.join }
end
