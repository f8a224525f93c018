# \p{Age=...} is every character that a version of Unicode had.
%w[1.1 2.1 3.2 6.0 6.1 17.0].each { |age| p "a€₹😀\u0378".scan(Regexp.new("\\p{Age=#{age}}")) }
p "a€😀".scan(/\P{age = 3.2}/), "a€😀".scan(/[\p{AGE=6.1}&&\p{^Age=1.1}]/)
begin
  Regexp.new('\p{Age=6}')
rescue RegexpError => e
  puts e.message
end
