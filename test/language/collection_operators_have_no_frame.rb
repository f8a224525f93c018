def innermost
  Array.new(60) do
    yield
  rescue StandardError => e
    e.backtrace_locations.map(&:label).take_while { it != "block in Object#innermost" }
  end.uniq
end

text = "a".freeze
list = [].freeze
table = Hash.new { raise "absent" }.freeze
p(innermost { text << "b" }, innermost { list << 1 }, innermost { list[0] = 1 }, innermost { list[nil] })
p(innermost { table[1] = 2 }, innermost { table[1] }, innermost { table[1] ||= 2 })
p(innermost { list.push(1) }, innermost { list[0, 1] = 1 }, innermost { text[nil] }, innermost { text + 1 })
