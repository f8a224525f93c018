module Tagged; end

class ByValue
  attr_reader :data

  def marshal_dump = [1, "two"]
  def marshal_load(data) = @data = data
end

class ByBytes
  def self._load(text) = [text, text.encoding]
  def _dump(limit) = "é#{limit}"
end

p Marshal.dump(ByValue.new), Marshal.load(Marshal.dump(ByValue.new)).data
p Marshal.dump(ByBytes.new, 5), Marshal.load(Marshal.dump(ByBytes.new)) == ["é-1", Encoding::UTF_8]

list = [1].extend(Tagged)
list.instance_variable_set(:@note, "x")
copy = Marshal.load(Marshal.dump(list))
p Marshal.dump(list), [copy.is_a?(Tagged), copy.instance_variable_get(:@note)]

seen = []
p Marshal.load(Marshal.dump([1, [:a, 2]]), ->(value) { (seen << value.dup) && value.is_a?(Integer) ? value * 10 : value }), seen

frozen = Marshal.load(Marshal.dump([+"a", +"a", { k: [] }, String]), freeze: true)
p [frozen.map(&:frozen?), frozen[0].equal?(frozen[1]), frozen[2][:k].frozen?]

begin
  raise "outer", cause: ArgumentError.new("inner")
rescue RuntimeError => e
  copy = Marshal.load(Marshal.dump(e))
  p [copy, copy.cause, copy.backtrace == e.backtrace]
end
