# Random patterns match as they do on CRuby. tools/regexp-cases runs the same generator with any seed.
require_relative "../../tools/lib/regexp_cases"

cases = RegexpCases.new(1)
120.times { puts cases.next_line }
