# Enough keys of each kind to be dealt into buckets, bunched so that the buckets are dealt again.
random = Random.new(1)
kinds = {
  extremes: -> { (2**random.rand(62)) * [1, -1].sample(random:) },
  floats: -> { [0.0, -Float::INFINITY, 1e-320, random.rand - 0.5, random.rand * 1e300].sample(random:) },
  strings: -> { ["", "a\0", "\xff", "the same start #{random.rand(50)}"].sample(random:) },
  rows: -> { [random.rand(3), %i[long_name_one long_name_two].sample(random:), random.rand(4) / 2.0].first(random.rand(4)) },
  mixed_rows: -> { [random.rand(2), [1, 1.5, 2**70].sample(random:), random.rand(9)] }
}
kinds.each do |name, make|
  agrees = [24, 25, 700].all? do |size|
    keys = Array.new(size) { make.call }
    keys.sort == keys.sort { |a, b| (b <=> a) * -1 }
  end
  puts "#{name}: #{agrees}"
end
