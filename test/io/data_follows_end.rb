p DATA.gets, DATA.read
__END__
first
second
