# When each yields several values, some methods pass them on as they are and the rest as one Array.
source = Object.new.extend(Enumerable)
def source.each
  yield 1, 2
  yield 3
  yield
end
%i[map flat_map filter_map take_while count all? uniq select group_by each_entry each_with_index drop_while].each do |name|
  seen = []
  source.public_send(name) { |first| seen << first }
  puts "#{name}: #{seen}"
end
p source.to_a, source.first, source.include?([1, 2])
p({ a: 1 }.map(&->(key, value) { [value, key] }), { a: 1 }.map(&->(pair) { pair }))
