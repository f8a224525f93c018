# frozen_string_literal: true

# A key that was hashed when the code was compiled is found in any Hash, wherever it is and however that compares.
def read(hash) = [hash["rack.url_scheme"], hash.key?("rack.url_scheme"), hash.fetch("rack.url_scheme", :none)]
def write(hash, value) = hash["rack.url_scheme"] = value

2000.times { |i| read({ "rack.url_scheme" => i }.tap { write(it, 0) }) }
copy = "rack.url_scheme".dup
many = (1..50).to_h { [it.to_s, it] }
hashes = [{}, { "a" => 1, "rack.url_scheme" => 2 }, { copy.b => 3 }, many.merge(copy => 4), many.dup, Hash.new(5),
          {}.compare_by_identity.tap { it[copy] = 6 }, many.dup.compare_by_identity,
          { copy => 7 }.tap { it.delete(copy) }]
hashes.each do |hash|
  before = read(hash)
  write(hash, :written)
  p [before, read(hash), hash[copy], hash.size]
end
begin
  many.each_key { write(many, 1) }
rescue RuntimeError => e
  puts e.message
end
