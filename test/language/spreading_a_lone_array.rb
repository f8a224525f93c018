# Which blocks take a lone Array apart, with and without an empty `**` beside it.
BLOCKS = [proc { |a, _b| a }, proc { |a,| a }, proc { |a, _b = 0| a }, proc { |a, *| a }, proc { |a, _b, key: 0| a },
          proc { |a, _b, **| a }, proc { |a, _b, &_block| a }, proc { |a = 0, _b = 0| a }, proc { |a = 0, *| a },
          proc { |*, a| a }].freeze

def plain(array) = yield(array)
def with_keywords(array, keywords) = yield(array, **keywords)
def splatted(array, keywords) = yield(*[array], **keywords)
def called(block, array, keywords) = block.call(array, **keywords)
def with_block_parameter = with_keywords([1, 2], {}) { |a, _b, &_block| a }

p(BLOCKS.flat_map { |block| Array.new(50) { plain([1, 2], &block) }.uniq })
p(BLOCKS.flat_map { |block| Array.new(50) { with_keywords([1, 2], {}, &block) }.uniq })
p(BLOCKS.flat_map { |block| Array.new(50) { splatted([1, 2], {}, &block) }.uniq })
p(BLOCKS.flat_map { |block| Array.new(50) { called(block, [1, 2], {}) }.uniq })
p Array.new(50) { with_block_parameter }.uniq
