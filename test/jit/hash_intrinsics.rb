# frozen_string_literal: true

# Lookups that remember where a key was, and keys that are guessed to be of one kind.
def late(usual, *others, &)
  600.times { yield usual.dup }
  others.map do |other|
    yield other
  rescue StandardError => e
    e.class
  end
end

removed = { id: 1, name: "gone" }.tap { it.delete(:name) }
cleared = { id: 1, name: "gone" }.clear
large = (1..50).to_h { [it, it] }.merge(name: "far")
tables = [{ name: "first" }, removed, cleared, large, Hash.new("default"), Hash.new { |_, key| key }]
p late({ id: 1, name: "usual" }, *tables) { [it[:name], it.key?(:name), it.fetch(:name, 0)] }
p late({ name: 1 }, *tables) { it.fetch(:name) }

TABLE = { 1 => :one, "1" => :text, 1.0 => :float, [1] => :list }.freeze
p late(1, "1", 1.0, [1], 2) { TABLE[it] }, late("1", 1, Class.new(String).new("1"), nil) { TABLE[it] }
p late({}, {}.freeze, {}.compare_by_identity) { |table| (table[+"key"] = 1) && table.keys.map(&:frozen?) }

table = {}
p(Array.new(1500) do |n|
  Hash.define_method(:default) { |_key = nil| :redefined } if n == 1499
  table[:absent]
end.last(2))
