# frozen_string_literal: true

require "core_cases"
require "json"

CoreCases.run("JSON", <<~CASES) do |size|
  JSON.generate(records)
  JSON.pretty_generate(records)
  JSON.generate(numbers)
  JSON.generate(reals)
  JSON.generate(phrases)
  JSON.generate(table)
  records.to_json
  JSON.parse(records_text)
  JSON.parse(records_text, symbolize_names: true)
  JSON.parse(records_text, freeze: true)
  JSON.parse(numbers_text)
  JSON.parse(reals_text)
  JSON.parse(phrases_text)
  JSON.parse(table_text)
CASES
  inputs = { records: records(size), numbers: integers(size), reals: floats(size),
             phrases: words(size).map { |word| "\"#{word}\" à la carte\n" },
             table: words(size).zip(integers(size)).to_h }
  inputs.merge(inputs.to_h { |name, value| [:"#{name}_text", JSON.generate(value)] })
end
