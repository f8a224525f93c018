require_relative "fixtures/extension"

class Base
  def describe(*arguments, **keywords) = [arguments, keywords, yield]
end

require_extension "methods"
object = Methods.new
p [object.none, object.other, object.nickname], object.two(1, 2), object.fifteen(*1..15), object.all(1, a: 2)
p(%i[none two fifteen all scan].map { Methods.instance_method(it).arity })
show { object.two(1) }
show { object.secret }
show { object.absent }
p object.respond_to?(:absent)

[[*1..3], [*1..40]].each { |arguments| p object.overwrite(*arguments), arguments.last }
p object.scan(1, 2), object.scan(1, 2, 3, 4, 5, a: 6) { nil }, object.scan(1, { a: 2 })
show { object.scan(1) }
p object.options(size: 1), object.options(unit: :m, size: 2)
show { object.options(unit: :m) }
show { object.options(size: 1, colour: 2) }

p(Array.new(200) { |i| [object.describe(i) { :plain }, object.describe(a: i) { object.other }] }.last)
p [1...2, Struct.new(:a).new(3), Data.define(:a).new(4)].map { object.last_member(it) }
