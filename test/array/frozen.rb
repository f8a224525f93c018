# Whatever would change a frozen array raises, even when it would change nothing.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

calls = { "<<": [1], push: [], pop: [], shift: [], unshift: [], insert: [0], clear: [], concat: [], replace: [[]],
          fill: [0], compact!: [], flatten!: [], reverse!: [], rotate!: [], sort!: [], uniq!: [], slice!: [0] }
calls.each { |name, arguments| attempt { [].freeze.public_send(name, *arguments) } }
%i[map! select! reject! keep_if delete_if sort_by!].each { |name| attempt { [].freeze.public_send(name) { true } } }
