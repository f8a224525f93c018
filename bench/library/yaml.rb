# frozen_string_literal: true

require "core_cases"
require "yaml"

CoreCases.run("YAML", <<~CASES) do |size|
  YAML.dump(records)
  YAML.safe_dump(names)
  YAML.load(records_text)
  YAML.load(records_text, symbolize_names: true)
  YAML.safe_load(names_text)
  YAML.parse(records_text).count
CASES
  inputs = { records: records((size / 8) + 1), names: words(size) }
  inputs.merge(inputs.to_h { |name, value| [:"#{name}_text", YAML.dump(value)] })
end
