set = Set.new([3, 1, 3]) << 2
p set, set.size, set.include?(1), set === 9, set.add?(1), set.delete?(9), set.delete(3), set.instance_variables
p [1, 2].to_set { it * 2 }, Set["a"].first.frozen?, set.dup.add(5), set, set.join("-")
p Set.new.compare_by_identity.merge([+"a", +"a"]).size, { Set[1, 2] => :found }[Set[2, 1]]
set << set
p set
