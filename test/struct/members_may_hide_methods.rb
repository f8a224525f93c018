odd = Struct.new(:size, :members, :to_a, :"two words", :@x).new(1, 2, 3, 4, 5)
p odd, odd.each.to_a, odd.each.size, odd.select(&:odd?), odd.instance_variables
odd.each_pair { |name, value| p [name, value] }
