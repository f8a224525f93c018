# Struct's iterators. The rest of it is in src/core/struct.
class Struct
  def each
    count = Primitive.array_size(Primitive.struct_members(self))
    return to_enum(:each) { count } unless block_given?

    index = 0
    while index < count
      yield Primitive.struct_at(self, index)
      index += 1
    end
    self
  end

  def each_pair
    members = Primitive.struct_members(self)
    return to_enum(:each_pair) { Primitive.array_size(members) } unless block_given?

    index = 0
    while index < Primitive.array_size(members)
      yield [Primitive.array_at(members, index), Primitive.struct_at(self, index)]
      index += 1
    end
    self
  end

  def select
    count = Primitive.array_size(Primitive.struct_members(self))
    return to_enum(:select) { count } unless block_given?

    kept = []
    index = 0
    while index < count
      value = Primitive.struct_at(self, index)
      Primitive.array_push(kept, value) if yield value
      index += 1
    end
    kept
  end
  alias filter select
end
