# The C parts of the standard library do real work.
# test: long 200
%w[bigdecimal cgi/escape date digest json stringio yaml zlib].each { require it }

data = { "name" => "Zoë \"Z\"", "sizes" => [1, 2**70, -0.5], "more" => { "none" => nil } }
puts JSON.generate(data), YAML.dump(data)
p JSON.parse(JSON.pretty_generate(data)) == data, YAML.load(YAML.dump(data)) == data
p JSON.parse('[{"a": 1}, {"a": 2}]', symbolize_names: true, freeze: true)

text = "añ\n" * 3000
p Zlib.inflate(Zlib.deflate(text)).b == text.b, Digest::SHA256.hexdigest(text)
reader = Zlib::GzipReader.new(StringIO.new(Zlib.gzip("añ\nb".encode("ISO-8859-1"))), encoding: "ISO-8859-1:UTF-8")
p reader.getc, reader.getc, reader.read

shared = text.dup
StringIO.new(shared).write("Z")
p shared[0], text[0]

p DateTime.parse("2020-02-29 12:00 +0930").next_year.iso8601, CGI.unescapeHTML("&#34;&#x41;")
p (BigDecimal("1") / 3).round(5).to_r
