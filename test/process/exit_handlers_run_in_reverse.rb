# test: status 4
at_exit { p [:last, $!.status] }
at_exit do
  p [:first, $!.status]
  at_exit { p :nested }
  exit 4
end
trap("EXIT") { p :trap }
begin
  exit false
rescue SystemExit => e
  p e.status, e.message
end
exit 3
