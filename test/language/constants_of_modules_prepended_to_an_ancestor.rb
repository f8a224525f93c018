module Above
  LEVEL = :above
end

class Root
  LEVEL = :root
  def level = LEVEL
end

class Leaf < Root
  def leaf_level = LEVEL
end

p Leaf.new.leaf_level
Root.prepend(Above)
p Root::LEVEL, Root.const_get(:LEVEL), Leaf.new.level
p Leaf::LEVEL, Leaf.const_get(:LEVEL), Leaf.new.leaf_level
