# A NaN that has been through compiled code as a double is still found in an Array, and keeps its bits.
def through_merge(given, replace)
  kept = given
  sum = kept + 1.0
  kept = sum if replace
  [kept] == [given]
end

def through_exit(given, late)
  sum = given + 1.0
  late ? [[given] == [Float::NAN], [given].pack("D").unpack1("Q"), sum.nan?] : 0
end

1000.times do |i|
  method(:through_merge).call(1.0, i.odd?)
  method(:through_exit).call(1.0, false)
end
p through_merge(Float::NAN, false), through_exit(Float::NAN, true)
p through_exit([0x7ff4000000000005].pack("Q").unpack1("D"), true)
