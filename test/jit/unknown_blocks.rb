# frozen_string_literal: true

# A site that has seen many blocks calls them directly, if they take its arguments as they are.
def give(*) = yield(*)
def give_one(value) = yield(value)
def call_with(callable, value) = callable.call(value)

offset = 10
BLOCKS = [proc { it + offset }, proc { |a, b| [b, a] }, ->(a) { return a }, proc { |*all| all }, proc { self },
          :to_s.to_proc, method(:Array).to_proc, ->(a, b) { a + b }, proc { break }, ->(a = 0) { [a] }].freeze

def each_result(&)
  Array.new(100) do
    BLOCKS.map do |block|
      yield block
    rescue StandardError => e
      e.class
    end
  end.uniq
end

[1, [1, 2]].each do |value|
  p(each_result { give_one(value, &it) }, each_result { call_with(it, value) }, each_result { give(value, 2, &it) })
end
p(each_result { give_one(1) })
