# test: long 20000
# Each library with a C part of its own, doing a little of its work.
%w[bigdecimal cgi/escape date digest/sha2 erb/escape etc fcntl fiddle io/console io/nonblock json nkf openssl prism
   racc/parser stringio strscan syslog yaml zlib].each { require it }

p BigDecimal("0.1") + BigDecimal("0.2"), CGI.escapeURIComponent("a b"), (Date.new(2024, 2, 28) + 2).to_s
p Digest::SHA256.hexdigest("a")[0, 8], OpenSSL::HMAC.hexdigest("SHA1", "key", "a")[0, 8], ERB::Escape.html_escape("<")
p Etc.nprocessors.positive?, IO.pipe.first.fcntl(Fcntl::F_GETFD), IO.pipe.first.nonblock?, $stdin.respond_to?(:raw)
p Fiddle::Function.new(Fiddle::Handle::DEFAULT["strlen"], [Fiddle::TYPE_VOIDP], Fiddle::TYPE_SIZE_T).call("four")
p JSON.parse(JSON.generate([1, { a: nil }])), YAML.load({ "a" => [1.5] }.to_yaml), NKF.nkf("-w -Z", "A1")
p Prism.parse("1 + 2").value.statements.body.first.name, Racc::Parser.racc_runtime_type, Syslog::LOG_ERR
p StringScanner.new("12 a").scan(/\d+/), Zlib::GzipReader.new(StringIO.new(Zlib.gzip("text"))).read
