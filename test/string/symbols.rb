# A Symbol answers for its name.
p [:abc.size, :abc[1..], :abc.upcase, :az.succ, :a <=> :b, :a <=> "b", :abc.start_with?("ab"), :"".empty?]
p [:abc.encoding, :é.encoding, :abc.name.frozen?, :abc.name.equal?(:abc.name), :abc.to_s.frozen?]
p [:upcase.to_proc.call("a"), :upcase.to_proc.lambda?, :upcase.to_proc.equal?(:upcase.to_proc)]
begin
  "\xFF".to_sym
rescue EncodingError => e
  puts e.message
end
