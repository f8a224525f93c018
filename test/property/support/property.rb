# frozen_string_literal: true

# A property test takes random steps, and after each compares the real thing with a model that is too simple to be wrong.
#
#   rutile NAME.rb [SEED [SCALE]]   another seed, and so many times the usual number of steps
SEED = Integer(ARGV.fetch(0, 1))
SCALE = Integer(ARGV.fetch(1, 1))
RANDOM = Random.new(SEED)

def below(limit) = RANDOM.rand(limit)
def one_of(choices) = choices[below(choices.size)]

def same(expected, actual)
  expected == actual or raise "expected #{expected.inspect[0, 500]}, got #{actual.inspect[0, 500]}"
end

def property(name, steps)
  (steps * SCALE).times do |step|
    yield step
  rescue StandardError => e
    raise e.exception("#{name}, at step #{step} of seed #{SEED}: #{e.message}")
  end
  puts name
end
