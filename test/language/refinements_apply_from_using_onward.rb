# A refinement applies to the code after `using`, to `super`, `send` and `&:name` there, and nowhere else.
module Loud
  refine String do
    def greet = "#{shout}, #{self}"
    def shout = upcase
    def length = super * 10
  end
end

def before(text) = text.respond_to?(:greet)
earlier_block = -> { "a".length }

using Loud

def after(text) = text.greet

p before("a"), after("a"), earlier_block.call
p "abc".length, "abc".send(:length), %w[a bb].map(&:length), %w[a bb].sum(&:size)
p Module.used_modules, Loud.refinements.map(&:target)

module Loud
  refine String do
    def shout = "#{upcase}!"
  end
end
p after("a")
