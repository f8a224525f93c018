# frozen_string_literal: true

# Keywords that end up in a Hash, and a `**` that is usually empty.
def options(name, settings = {}) = [name, settings.merge!(seen: true)]
def rest(size: 1, **others) = [size, others]
def required(settings) = settings
def listed(*all) = all
def refusing(value, **nil) = value
def forward(*, **) = rest(*, **)

p Array.new(600) { [options(it, a: 1, b: it), rest(a: it, size: 2, b: 3), required(c: it), listed(1, d: it)] }.last
p Array.new(600) { it == 599 ? forward(size: 5, z: 1) : forward }.last(2)
p(Array.new(600) do |n|
  refusing(a: n)
rescue ArgumentError => e
  e.message
end.uniq)
