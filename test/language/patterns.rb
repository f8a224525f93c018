Point = Struct.new(:x, :y)

def shape(value)
  case value
  in nil | true then :constant
  in Integer => n if n > 9 then [:large, n]
  in 0.. then :small
  in [] then :empty
  in Point[x, 0] then [:on_axis, x]
  in Point(x:, y: ^x) then [:diagonal, x]
  in [Symbol => head, *middle, last] then [head, middle, last]
  in [*before, String => found, 1, *after] then [before, found, after]
  in [[a, *], [*, b]] then [a, b]
  in { id: Integer | String => id, **nil } then [:only, id]
  in { id:, **others } unless id.nil? then [id, others]
  in {} then :no_keys
  in ^(-1 - 1) then :pinned
  else :unknown
  end
end

[nil, 10, 3, [], Point.new(1, 0), Point.new(2, 2), [:a, 1, 2, 3], [0, "a", 2, "b", 1, 5], [[1, 2], [3, 4]],
 { id: 1 }, { id: 1, a: 2 }, {}, -2, { id: nil }].each { p shape(it) }

{ name: "x", tags: [1, 2] } => { name:, tags: [first, *] }
p [name, first, (1 in String), ([1, 2] in [_, _])]

counted = Object.new
def counted.deconstruct = (puts "deconstructed"; [1])
def counted.deconstruct_keys(keys) = (p keys; { a: 1, b: 2 })
case counted
in [0] | [1, 2] then p :no
in [1] then p :yes
end
counted in { a:, b: }
counted in { a:, **rest }
