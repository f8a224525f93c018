# Random patterns match the same after a prefix that backtracks enough to switch the memo on.
require_relative "../../tools/lib/regexp_cases"

WASTE = "(?:#{"(?:|)" * 14}(?!))?".freeze
cases = RegexpCases.new(Integer(ARGV.fetch(0, 2)))
sources = Array.new(Integer(ARGV.fetch(1, 100))) { cases.next_source }.grep_v(/\\[kg]|\(\?\(/)
differing = sources.reject do |source|
  subjects = cases.next_subjects
  cases.describe(source, subjects) == cases.describe("#{WASTE}(?:#{source})", subjects)
end
p sources.size, differing
