# Which error comes first when a String is frozen and an argument is at fault too, and what needs no change at all.
def outcome
  yield.inspect
rescue StandardError => e
  e.class
end

ARGUMENTS = ["a", "a".encode("UTF-16LE"), "", "".encode("UTF-16LE"), nil, -1, "z-a"].freeze
CHANGES = {
  "<<": ->(text, other) { text << other }, concat: ->(text, other) { text.concat(other) },
  insert: ->(text, other) { text.insert(0, other) }, "[]=": ->(text, other) { text[0, 0] = other },
  bytesplice: ->(text, other) { text.bytesplice(0, 0, other) }, delete!: ->(text, other) { text.delete!(other) },
  squeeze!: ->(text, other) { text.squeeze!(other) }, tr!: ->(text, other) { text.tr!(other, "b") },
  tr_s!: ->(text, other) { text.tr_s!("b", other) }, append_as_bytes: ->(text, other) { text.append_as_bytes(other) }
}.freeze

["ab", ""].each do |text|
  CHANGES.each do |name, change|
    puts "#{text.inspect} #{name}: #{ARGUMENTS.map { |other| outcome { change.call(text.dup.freeze, other) } }.join(" ")}"
  end
end

freezing = Struct.new(:text) { def to_str = text.freeze && "c" }.new(+"ab")
p [outcome { freezing.text << freezing }, freezing.text]
