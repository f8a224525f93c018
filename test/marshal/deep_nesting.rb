# test: long 50000
nested = []
500_000.times { nested = [nested] }
[-> { Marshal.dump(nested) }, -> { Marshal.load("\x04\x08#{"[\x06" * 500_000}0") }].each do |attempt|
  attempt.call
rescue SystemStackError => e
  p e.class
end
