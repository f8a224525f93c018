# What the special globals accept, refuse and warn of.
def Warning.warn(message, **) = $stdout.write(message[/warning: .*/m])
Warning[:deprecated] = true

def try(code)
  puts "#{code} => #{eval(code).inspect}"
rescue StandardError => e
  puts "#{code} => #{e.class}: #{e.message}"
end

%w[$! $: $LOAD_PATH $-I $" $LOADED_FEATURES $< $FILENAME $? $-a $-l $-p $-W $$ $*].each { |name| try "#{name} = 1" }
%w[$& $` $' $+].each_with_index { |name, i| try "alias $other#{i} #{name}; $other#{i} = 1" }
%w[$/ $-0 $\\ $, $; $-F].each do |name|
  try "#{name} = 1"
  try "old = #{name}; text = +'x'; #{name} = text; [#{name}.equal?(text), #{name}.frozen?].tap { #{name} = old }"
end
try "$/ = Class.new(String).new('x'); $/.class.tap { $/ = %(\\n) }"
try "text = 'x'.freeze; $/ = text; $/.equal?(text).tap { $/ = %(\\n) }"
["$~ = 1", "$~ = /(b)/.match('abc'); [$`, $&, $', $+, $1]", "$stdout = nil", "$stderr = 1", "$> = 1", "$@ = []",
 "(raise rescue ($@ = ['a']; $!.backtrace))", "(raise rescue $@ = 1)", "(raise rescue ($@ = nil; $@))",
 "(raise rescue ($@ = caller_locations(0, 1); $!.backtrace_locations.size))", "$. = 3.5; $.", "$. = nil", "$0 = nil",
 "$=", "$= = 1", "$VERBOSE = 0; [$-v, $-w, $-W].tap { $VERBOSE = false }", "$-d = 1; $DEBUG.tap { $DEBUG = false }",
 "$_ = 1; Thread.new { $_ = 2 }.join; $_", "Fiber.new { raise rescue Fiber.yield }.resume; $!", "$-i", "$-i = 1",
 "[$-a, $-l, $-p]", "$:.equal?($-I)"].each { |code| try code }
