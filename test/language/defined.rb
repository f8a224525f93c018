local = 1
@set = $set = nil
p [defined?(local), defined?(@set), defined?(@unset), defined?($set), defined?($unset), defined?(@@unset)]
p [defined?(self), defined?(nil), defined?(true), defined?(1), defined?("#{missing}"), defined?(())]
p [defined?(String), defined?(Missing), defined?(File::SEPARATOR), defined?(String::Object), defined?(local::A)]
p [defined?(puts), defined?(missing), defined?(1.puts), defined?(1 + 1), defined?(puts(missing)), defined?(!missing)]
p [defined?(x = 1), defined?(@y ||= 1), defined?((a, b = 1)), defined?(local && missing), x]
p [defined?([local, missing]), defined?([local]), defined?(if missing then 1 end), defined?(yield_self { 1 })]

"a" =~ /(a)(b)?/
p [defined?($~), defined?($&), defined?($1), defined?($2)]

def noisy = (puts "called"; 1)
def failing = raise("swallowed")
p defined?(noisy), defined?(noisy.succ.succ), defined?(failing.succ), $!
p defined?(local).frozen?
