# Ruby 1.8 dumped Rationals and Complex numbers as plain objects.
p Marshal.load("\x04\b[\ao:\rRational\a:\x0F@numeratori\b:\x11@denominatori\a@\x06")
p Marshal.load("\x04\bo:\fComplex\a:\n@reali\x06:\v@imagei\a")
