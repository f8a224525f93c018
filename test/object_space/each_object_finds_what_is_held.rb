def found(kind) = ObjectSpace.each_object(kind).select { |object| yield object }

def holds_in_a_local
  text = +"held by "
  text << "a local"
  held_texts
end

def held_texts = found(String) { |text| !text.frozen? && text.match?(/\Aheld by [a-z]/) }.uniq.sort

Pair = Struct.new(:left)
LIST = [{ key: ["held by", "a constant"].join(" ") }].freeze
$pair = Pair.new(["held by", "a member"].join(" "))
@text = ["held by", "a variable"].join(" ")
puts holds_in_a_local

numbers = [101, 102, 103]
p found(Array) { |array| array.equal?(numbers) }
p ObjectSpace.each_object(Pair).count, ObjectSpace.each_object { nil } > 100
