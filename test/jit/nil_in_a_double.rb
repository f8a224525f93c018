# Compiled code keeps a local that is nil or a Float as a double, with one NaN for nil. No program can forge that NaN.
def local_at(value, turn)
  i = 0
  while i < 3
    return binding.local_variable_get(:x) if i == turn

    x = value.abs # rubocop:disable Lint/UselessAssignment
    i += 1
  end
end

forged = [0xfff4000000000004].pack("Q").unpack1("D")
1000.times { local_at(forged, 9) }
p local_at(forged, 2)
