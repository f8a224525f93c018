# test: status 1
# test: stderr error_in_exit_handler.rb:4:in 'block in <main>': second (RuntimeError)
# test: stderr error_in_exit_handler.rb:6:in '<main>': first (RuntimeError)
at_exit { raise "second" }
at_exit { p $! }
raise "first"
