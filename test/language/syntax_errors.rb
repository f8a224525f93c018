["1 +\n)", "def a(b, b) end", "break", "class A; return; end", "x = \"open"].each do |code|
  eval(code, nil, "bad.rb", 3)
rescue SyntaxError => e
  puts e.path, e.message
end

["/(/", "yield", "retry"].each do |code|
  eval(code)
rescue SyntaxError => e
  p e.class
end
