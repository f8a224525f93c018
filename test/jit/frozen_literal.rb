# A literal that is frozen at once is one object in compiled code too, until `freeze` is redefined.
def label = "text".freeze

p Array.new(2000) { label }.uniq(&:object_id)
String.prepend(Module.new { def freeze = upcase })
p label
