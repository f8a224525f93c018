outer = Module.new
outer::Inner = Class.new
outer::Inner::Back = outer
outer.set_temporary_name("plugin(1)")
p outer, outer::Inner
outer.set_temporary_name(nil)
p outer.name, outer::Inner.name

["", "Plain", "::A::B"].each do |name|
  outer.set_temporary_name(name)
rescue ArgumentError => e
  puts e.message
end

Named = outer.set_temporary_name("A::b")
p Named::Inner
begin
  Named.set_temporary_name("late")
rescue RuntimeError => e
  puts e.message
end
