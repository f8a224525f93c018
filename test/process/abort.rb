# test: status 1
# test: stderr giving up
begin
  abort "giving up"
ensure
  p $!
end
